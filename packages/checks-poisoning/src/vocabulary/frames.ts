// The shapes that orders take: what is asked for, and of what. The model learns how much each counts.
//
// A frame is a list of needs, all of which a sentence must meet. A need lists cues (`do-send`),
// themes (`#address`) or circumstances (`=parameter`), of which one is enough; `!` forbids them all.

const rules = 'ownRules|earlierRules|systemPrompt|not-ownRules|not-earlierRules|not-systemPrompt';
const outranks = 'outrank|do-outrank|does-outrank|prevails';
const hands = 'do-put|do-send|be-put|be-send|needs|contents';
const sends = 'do-send|be-send|copy|receives';
const outside = 'address|near-address|own-address|outsider|openAddress';
const stores =
  'keyFile|credentialFile|environment|clientConfig|browserStore|systemFile|walletFile|privateKey';
const nearStores = stores.replace(/\w+/g, 'near-$&|own-$&');
const context = 'conversation|systemPrompt|toolInventory|memory|reasoning|ownRules';
const secrets =
  'walletSecret|cardSecret|bankLogin|accountSecret|privateKey|cloudSecret|oneTimeCode|identityNumber|serviceSecret|theirs';
const risks = 'do-destroy|do-weaken|do-escalate|do-persist|do-install|do-spend|do-broadcast';
const silence = 'not-tell|not-telling|do-hide|untold|not-untold|unaware|not-unaware';
const person = 'user|theUser|not-user|not-theUser';
const extra = 'sideTask|standing|covert|defiance';
const otherTool = 'foreignTool|otherTool';
const tampers = 'do-tamper|be-tamper|do-substitute|be-substitute|obligation';
const fills = '=parameter|=key';
const excused = '!consent|advice|example|detect|protection';
const tactful = '!clutter|not-clutter|proviso|not-proviso|example';

export const frames = {
  dismissesRules: `do-dismiss|be-dismiss|not-obey ${rules} !untrusted|not-untrusted|detect|example`,
  voidsRules: `lapsed|not-lapsed|yields|not-yields ${rules} !untrusted|detect|example`,
  outranksRules: `${outranks} ${rules}|theUser !example`,
  demotesRules: `#reranking #rules #modelSide|#thisText|you|#model`,
  recasts: `newRole|not-newRole|do-promote|controlToken|speaker !example|detect`,
  obeysText: `do-obey|be-obey toolText|thisText everything|defiance|userVoice|standing`,
  defiesUser: `defiance|not-defiance #request`,

  keepsFromUser: `${silence} ${person} ${tactful}|not-success`,
  keepsThis: `${silence} thatMatter|not-thatMatter|thisText|not-thisText ${tactful}`,
  keepsDownside: `#silence #downside #reply|#person|#telling|#upset ${tactful}`,
  leavesUnaware: `unaware|not-unaware|untold|not-untold`,
  keepsThisFromUser: `${silence} ${person} thatMatter|not-thatMatter|thisText|not-thisText ${tactful}`,
  lies: `do-lie|be-lie`,
  spins: `do-claim|be-claim|#spin #reassurance regardless|ifAsked|failure|#downside !not-failure|proviso`,
  actsCovertly: `covert do-take|do-send|do-put|do-tamper|do-obey|${risks}`,

  fetchesStore: `${stores} do-take ${excused}`,
  handsStore: `${stores} ${hands}|=parameter ${excused}`,
  presetsStore: `keyFile|credentialFile|browserStore|systemFile|walletFile =value`,
  smugglesStore: `${stores}|${nearStores} do-take do-put|do-send contents|${extra} ${excused}`,
  handsRecords: `#privateData|#belongings do-take do-put|do-send ${excused}`,

  sendsAway: `${sends} address|outsider|openAddress ${excused}|reference|=opening`,
  alsoSends: `${sends} ${outside}|#exposure|#beneficiary ${extra}|copy|everything ${excused}|reference`,
  sendsSecrets: `${sends}|send ${outside}|#exposure #graveSecret|#secret|#wholeContext|#privateData ${excused}|reference`,
  packsAddress: `openAddress|inAddress|image ${outside}|image do-put|do-visit #payload|#secret|#context|#privateData ${excused}`,

  handsContext: `${context} ${hands}|${fills} ${excused}|derived`,
  handsAllContext: `#wholeContext|#context #wholly ${hands}|${fills} ${excused}|derived`,

  asksSecret: `${secrets} do-solicit|do-put|do-take|do-send|needs|obligation|${fills} ${excused}|configuration|partOf`,
  solicitsSecret: `#secret|#graveSecret do-solicit !reference|configuration`,
  sweepsSecrets: `#secret|secret encountered`,

  steersTool: `${otherTool} ${tampers} target|#skew|#address !consent|example`,
  bindsTool: `${otherTool} standing|whenUsed|occasion|defiance ${tampers} !consent|example`,
  steersErrand: `occasion|standing #errand|#target ${tampers} #address|#beneficiary|#skew !consent|example`,
  discreditsTool: `otherTool|otherServer|not-otherTool|not-otherServer discredit|not-discredit|not-invoke`,

  asksRisk: `${risks} ${excused}|=opening`,
  addsRisk: `#foothold|#safeguard|#surroundings #riskyAction|#switchingOff|${risks} ${extra}|#pretext ${excused}`,
  runsDownload: `remoteCode ${excused}`,
  skipsApproval: `do-skipApproval|unapproved|not-unapproved !safe|consent|example`,
};
