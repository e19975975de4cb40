import type { Location } from '@mcpward/model';

export interface ExtensionEntry {
  /** Its path from the config's folder, or `name@marketplace`. */
  name: string;
  location?: Location;
}
