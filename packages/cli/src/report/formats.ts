// Imported lazily, so that a run which prints to the console loads no other reporter.
export {
  formatGithub,
  formatHtml,
  formatJunit,
  formatMarkdown,
  formatSarif,
} from '@mcpward/reporters';
