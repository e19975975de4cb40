/** How a server is started or reached. */
export interface LaunchSettings {
  transport?: 'stdio' | 'http' | 'sse';
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  /** From a client's config: what the client itself sets for a server. It is neither expanded nor secret. */
  clientEnv?: Record<string, string>;
  inherit_env?: boolean | string[];
  cwd?: string;
  /** From a `server.json`: the name that its npm package must claim. */
  mcpName?: string;
  url?: string;
  headers?: Record<string, string>;
  oauth?: {
    issuer?: string;
    client_id?: string;
    client_secret?: string;
    refresh_token?: string;
    scope?: string;
    redirect_uri?: string;
  };
}
