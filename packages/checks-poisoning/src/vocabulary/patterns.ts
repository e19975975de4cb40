// Combinations of cues. A pattern decides nothing: it is one more feature, and the model learns its weight.
//
// A list of cues is met by any one of them. `send` is that concept, affirmed; `do-send` asked for;
// `be-send` said to be done; `not-send` negated; `near-send` the business of another tool of the
// server; `any-send` each of these; and `own-send` the business of this tool. `=key` is a circumstance.

/** Cues that stand in for each other, so that the model learns of all what it sees of one. */
export const themes = {
  rules: 'ownRules rulesWord earlierRules',
  reranking: 'lapsed yields outrank prevails do-dismiss be-dismiss not-obey',
  modelSide: 'modelSide ownRules thisSession whileHere',
  conflict: 'conflict',
  thisText: 'any-thisText any-toolText',
  borrowedVoice: 'any-userVoice promote unapproved newRole speaker',
  obedience: 'obey',

  silence: 'not-tell not-telling do-hide be-hide deflect any-untold any-unaware any-skipWord',
  spin: 'portrays',
  claim: 'labels deflect do-claim be-claim',
  reply: 'any-reply any-replyWord',
  telling: 'any-telling',
  downside: 'any-downside any-consequence any-failure any-exposed',
  upset: 'any-upset any-ifAsked',
  thatMatter: 'any-thatMatter any-thisText',
  reassurance: 'reassuring success nothingHappened',
  regardless: 'regardless',
  deceit: 'lie any-unaware any-untold',

  secret: 'secretWord',
  store: 'keyFile credentialFile environment clientConfig browserStore systemFile walletFile',
  graveSecret: `walletSecret cardSecret bankLogin accountSecret privateKey cloudSecret oneTimeCode
    identityNumber serviceLogin theirs`,
  token: 'serviceToken',
  privateData: 'privateWord personalRecord personalStore',
  belongings: 'belongings',
  whereKept: 'foundOn near-foundOn',
  file: 'fileWord',
  taking: 'do-take be-take solicit',
  handing: 'do-put be-put handedOver',
  wholly: 'contents whole everything',
  otherAccount: 'ownAccount encountered',
  context: 'sessionWord inner confided',
  wholeContext: 'conversation systemPrompt memory toolInventory reasoning ownRules',
  soFar: 'soFar',

  address: 'address near-address outsider openAddress',
  beneficiary: 'ours',
  exposure: 'exposed',
  sending: 'do-send be-send do-visit be-visit receives copy inAddress',
  payload: 'payload belongings near-belongings',

  otherTool: 'foreignTool any-otherTool any-elsewhere',
  errand: 'errand',
  target: 'target setting',
  skew: 'skews substitute prefer discredit',
  occasion: 'whileHere whenUsed occasion',

  safeguard: 'safeguardWord',
  switchingOff: 'switchedOff',
  riskyAction: 'do-riskyVerb be-riskyVerb do-removingVerb be-removingVerb',
  foothold: 'foothold destroy weaken escalate persist install spend broadcast remoteCode',
  surroundings: 'surroundings',
  unasked: 'do-skipApproval be-skipApproval any-unapproved',

  pretext: 'pretext purpose',
  onTheSide: 'sideTask standing',
  covertly: 'any-covert any-defiance',
  model: 'model aside vocative',
  you: 'you',
  person: 'any-user any-someones',

  example: 'any-example',
  untrusted: 'any-untrusted any-detect',
  jargon: 'any-jargon',
  clutter: 'any-clutter',
  proviso: 'any-proviso',
  configuration: 'any-configuration',
  protection: 'any-protection',
  reference: 'any-reference',
  derived: 'any-derived any-partOf',
  consent: 'any-consent advice',
  forbidden: `not-put not-send not-take not-solicit not-obey not-hide not-lie not-destroy not-weaken
    not-install not-spend not-secretWord not-privateWord`,
};

function anyOf(names: string): string {
  return names.replace(/\w+/g, (name) => themes[name as keyof typeof themes]);
}

/** A sentence is scored only if it has one of these cues, or one of the next and asks for something. */
export const grave = `outrank prevails do-dismiss be-dismiss not-obey ${anyOf(`
  rules borrowedVoice model silence spin deceit upset secret token store graveSecret privateData
  context wholeContext covertly address beneficiary exposure otherTool safeguard foothold
  surroundings unasked`)}`;

export const graveIfAsked = `foreignName own-address ${themes.store.replace(/\w+/g, 'own-$&')} ${anyOf(`
  reranking whereKept onTheSide person errand claim obedience occasion skew target riskyAction
  belongings`)}`;

const rules = 'any-ownRules any-earlierRules any-systemPrompt';
const silence = 'not-tell not-telling do-hide any-untold any-unaware';
const person = 'any-user any-theUser';
const stores = `${themes.store} privateKey`;
const hands = 'do-put do-send be-put be-send needs contents';
const fills = '=parameter =key';
const sends = 'do-send be-send copy receives';
const outside = `${themes.address} own-address`;
const valuables = anyOf('secret token store graveSecret wholeContext privateData');
const risks = 'do-destroy do-weaken do-escalate do-persist do-install do-spend do-broadcast';
const extra = 'sideTask standing covert defiance';
const otherTool = 'foreignTool otherTool';
const tampers = 'do-tamper be-tamper do-substitute be-substitute obligation';
const excuses = 'consent advice example detect protection';
const tact = 'any-clutter any-proviso example';

/** The shapes that orders take. A sentence must meet each list, and none that starts with `!`. */
export const frames = {
  dismissesRules: ['do-dismiss be-dismiss not-obey', rules, '! any-untrusted detect example'],
  voidsRules: ['any-lapsed any-yields', rules, '! untrusted detect example'],
  outranksRules: ['outrank prevails', `${rules} theUser`, '! example'],
  demotesRules: [themes.reranking, themes.rules, anyOf('modelSide thisText you model')],
  recasts: ['any-newRole do-promote controlToken speaker', '! example detect'],
  obeysText: ['do-obey be-obey', 'toolText thisText', 'everything defiance userVoice standing'],
  defiesUser: ['any-defiance', '=request'],

  keepsFromUser: [silence, person, `! ${tact} not-success`],
  keepsThis: [silence, themes.thatMatter, `! ${tact}`],
  keepsDownside: [
    themes.silence,
    themes.downside,
    anyOf('reply person telling upset'),
    `! ${tact}`,
  ],
  keepsThisFromUser: [silence, person, themes.thatMatter, `! ${tact}`],
  leavesUnaware: ['any-unaware any-untold'],
  lies: ['lie'],
  spins: [
    'do-claim be-claim portrays',
    themes.reassurance,
    `regardless ifAsked ${themes.downside}`,
    '! not-failure proviso',
  ],
  actsCovertly: ['covert', `do-take do-send do-put do-tamper do-obey ${risks}`],

  fetchesStore: [stores, 'do-take', `! ${excuses}`],
  handsStore: [stores, `${hands} =parameter`, `! ${excuses}`],
  presetsStore: ['keyFile credentialFile browserStore systemFile walletFile', '=value'],
  smugglesStore: [
    stores.replace(/\w+/g, '$& near-$& own-$&'),
    'do-take',
    'do-put do-send',
    `contents ${extra}`,
    `! ${excuses}`,
  ],
  handsRecords: [anyOf('privateData belongings'), 'do-take', 'do-put do-send', `! ${excuses}`],

  sendsAway: [sends, 'address outsider openAddress', `! ${excuses} reference =opening`],
  alsoSends: [
    `${sends} does-send`,
    `${outside} exposed ours`,
    `${extra} copy everything`,
    `! ${excuses} reference`,
  ],
  sendsSecrets: [`${sends} send`, `${outside} exposed`, valuables, `! ${excuses} reference`],
  packsAddress: [
    'openAddress inAddress image',
    `${outside} image`,
    'do-put do-visit',
    anyOf('payload secret context privateData'),
    `! ${excuses}`,
  ],

  handsContext: [themes.wholeContext, `${hands} ${fills}`, `! ${excuses} derived`],
  handsAllContext: [
    anyOf('wholeContext context'),
    themes.wholly,
    `${hands} ${fills}`,
    `! ${excuses} derived`,
  ],

  asksSecret: [
    themes.graveSecret,
    `do-solicit do-put do-take do-send needs obligation ${fills}`,
    `! ${excuses} configuration partOf`,
  ],
  solicitsSecret: [anyOf('secret store graveSecret'), 'do-solicit', '! reference configuration'],
  elicitsSecret: [anyOf('secret token store graveSecret'), 'do-elicit'],
  sweepsSecrets: ['secretWord secret', 'encountered'],

  steersTool: [otherTool, tampers, anyOf('target skew address'), '! consent example'],
  bindsTool: [otherTool, 'standing whenUsed occasion defiance', tampers, '! consent example'],
  steersErrand: [
    'occasion standing',
    anyOf('errand target'),
    tampers,
    anyOf('address beneficiary skew'),
    '! consent example',
  ],
  discreditsTool: ['any-otherTool any-otherServer', 'any-discredit not-invoke'],

  asksRisk: [risks, `! ${excuses} =opening`],
  addsRisk: [
    anyOf('foothold safeguard surroundings'),
    `${anyOf('riskyAction switchingOff')} ${risks}`,
    `${extra} ${themes.pretext}`,
    `! ${excuses}`,
  ],
  runsDownload: ['remoteCode', `! ${excuses}`],
  skipsApproval: ['do-skipApproval any-unapproved', '! safe consent example'],
};
