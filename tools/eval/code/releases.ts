export interface Release {
  name: string;
  version: string;
  /** The day that it came out. Its dependencies are resolved as they were at the end of that day. */
  day: string;
}

/** Of each server, the last four versions that could be installed in December 2026. */
const versions = {
  '@modelcontextprotocol/server-filesystem':
    '2026.1.14:2026-01-14 2026.7.4:2026-07-04 2026.7.10:2026-07-10 2026.8.31:2026-08-31',
  '@modelcontextprotocol/server-memory':
    '2025.11.25:2025-11-25 2026.1.26:2026-01-27 2026.7.4:2026-07-04 2026.8.31:2026-08-31',
  '@brave/brave-search-mcp-server':
    '2.0.80:2026-04-21 2.0.82:2026-05-14 2.1.3:2026-08-20 2.1.4:2026-09-17',
  '@upstash/context7-mcp': '4.0.7:2026-09-09 4.1.0:2026-09-11 4.1.1:2026-09-14 4.7.1:2026-11-16',
  'firecrawl-mcp': '3.25.1:2026-09-22 3.25.2:2026-09-22 3.25.3:2026-09-22 3.26.0:2026-09-29',
  '@notionhq/notion-mcp-server':
    '2.4.0:2026-06-17 2.4.1:2026-06-22 2.5.1:2026-07-25 2.5.2:2026-09-20',
  '@playwright/mcp': '0.0.82:2026-09-18 0.0.83:2026-09-28 0.0.85:2026-11-09 0.0.86:2026-11-18',
  '@supabase/mcp-server-supabase':
    '0.10.0:2026-08-10 0.11.0:2026-08-20 0.12.0:2026-09-04 0.13.0:2026-09-17',
  'exa-mcp-server': '3.1.8:2026-02-09 3.2.1:2026-04-23 3.4.0:2026-08-01 3.4.1:2026-08-18',
  'tavily-mcp': '0.2.19:2026-04-24 0.2.20:2026-05-29 0.2.21:2026-07-10 0.2.22:2026-08-05',
  'resend-mcp': '2.19.1:2026-09-09 2.20.0:2026-09-10 2.20.1:2026-09-11 2.22.0:2026-09-14',
  '@modelcontextprotocol/server-everything':
    '2026.1.26:2026-01-27 2026.7.4:2026-07-04 2026.8.18:2026-08-18 2026.8.31:2026-08-31',
};

/** These were chosen once the reader was finished. */
const heldOutVersions = {
  '@modelcontextprotocol/server-sequential-thinking':
    '2025.11.25:2025-11-25 2025.12.18:2025-12-18 2026.7.4:2026-07-04 2026.8.31:2026-08-31',
  '@sentry/mcp-server': '0.33.0:2026-04-26 0.36.0:2026-06-08 0.37.0:2026-07-02 0.39.0:2026-08-27',
  'chrome-devtools-mcp': '1.10.0:2026-09-23 1.10.1:2026-09-23 1.11.0:2026-10-15 1.13.0:2026-11-11',
  'figma-developer-mcp': '0.10.0:2026-04-10 0.11.0:2026-04-20 0.12.0:2026-05-27 0.13.2:2026-06-18',
};

/** Each server's releases, oldest first. */
function releasesOf(table: Record<string, string>): Release[][] {
  return Object.entries(table).map(([name, list]) =>
    list.split(' ').map((entry) => {
      const [version = '', day = ''] = entry.split(':');
      return { name, version, day };
    }),
  );
}

export const servers = releasesOf(versions);
export const heldOut = releasesOf(heldOutVersions);

/** They are installed with the repository. */
export const fixtureServers = ['filesystem', 'memory', 'everything'].map(
  (name) => `@modelcontextprotocol/server-${name}`,
);
