export type { ConsoleOptions } from './console/options';
export { formatConsole } from './console/report';
export { formatGithub } from './github';
export { formatHtml } from './html/report';
export { formatJson } from './json';
export { formatJunit } from './junit';
export { formatMarkdown, type MarkdownOptions } from './markdown/report';
export { formatSarif, type SarifOptions } from './sarif';
