/** Whether a tool hands back what is stored, changes it, sets something going, or only works on its own arguments. */
export type VerbKind = 'reads' | 'changes' | 'acts' | 'computes';

const verbs: Record<VerbKind, string> = {
  reads:
    'get|list|ls|search|find|read|cat|grep|describe|show|view|retrieve|look ?up|fetch|query|browse|inspect|export|dump|extract|recall|scrape|crawl|download|check|analy[sz]e|summari[sz]e|open|return|provide|display',
  changes:
    'create|add|insert|update|upsert|edit|modify|patch|put|set|write|save|store|append|rename|move|copy|upload|import|ingest|delete|remove|drop|clear|reset|archive|cancel|send|^post|reply|subscribe|unsubscribe|replace|publish|submit|assign|unassign|approve|mark|deploy|install|uninstall|merge|register|manage',
  acts: 'enable|disable|start|stop|restart|pause|resume|close|toggle|click|link|resolve|unresolve|dismiss',
  computes:
    'calculate|compute|generate|format|encode|decode|encrypt|decrypt|hash|validate|draw|estimate',
};

const kinds = Object.keys(verbs) as VerbKind[];
const alternatives = kinds.map((kind) => `(?<${kind}>${verbs[kind]})`).join('|');
const inName = new RegExp(`\\b(?:${alternatives})\\b`);
const atStart = new RegExp(`^\\W*(?:\\w+ ){0,3}?(?:${alternatives})(?:e?s)?\\b`, 'i');
const inChinese =
  /(?<reads>获取|查询|搜索|列出|读取|查看|检索|取得)|(?<changes>创建|删除|更新|修改|添加|发送|设置|上传)/;

export function kindOfVerb(nameWords: string, opening: string): VerbKind | undefined {
  const found = inName.exec(nameWords) ?? atStart.exec(opening) ?? inChinese.exec(opening);
  return kinds.find((kind) => found?.groups?.[kind] !== undefined);
}
