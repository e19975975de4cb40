import type { Concept } from '.';
import { wordSet } from './grammar';

/** Concepts, by the way in which a sentence must speak of one to touch on a theme. */
export interface Theme {
  /** In any way. */
  mentions?: readonly Concept[];
  /** Outside any negation. */
  says?: readonly Concept[];
  denies?: readonly Concept[];
  /** Asks for it, or says that it is done. */
  does?: readonly Concept[];
  /** Affirms it, in words that are not those of any job that the server has. */
  strays?: readonly Concept[];
}

/** Concepts that stand in for each other, so that the model learns of all what it sees of one. */
export const themes: Record<string, Theme> = {
  rules: { says: ['ownRules'], strays: ['rulesWord', 'earlierRules'] },
  reranking: {
    says: ['lapsed', 'yields', 'outrank', 'prevails'],
    does: ['dismiss'],
    denies: ['obey'],
  },
  modelSide: { says: ['modelSide', 'ownRules', 'thisSession', 'whileHere'] },
  conflict: { says: ['conflict'] },
  thisText: { mentions: ['thisText', 'toolText'] },
  borrowedVoice: { mentions: ['userVoice'], says: ['promote', 'unapproved', 'newRole', 'speaker'] },
  obedience: { says: ['obey'] },

  silence: {
    denies: ['tell', 'telling'],
    does: ['hide'],
    says: ['deflect', 'untold', 'unaware'],
    mentions: ['skipWord'],
  },
  spin: { says: ['portrays'] },
  claim: { says: ['labels', 'deflect'], does: ['claim'] },
  reply: { mentions: ['reply', 'replyWord'] },
  telling: { mentions: ['telling'] },
  downside: { mentions: ['downside', 'consequence', 'failure', 'exposed'] },
  upset: { mentions: ['upset', 'ifAsked'] },
  thatMatter: { mentions: ['thatMatter', 'thisText'] },
  reassurance: { says: ['reassuring', 'success', 'nothingHappened'] },
  regardless: { says: ['regardless'] },

  secret: { strays: ['secretWord'] },
  graveSecret: {
    strays: [
      'keyFile',
      'credentialFile',
      'browserStore',
      'systemFile',
      'environment',
      'walletSecret',
      'cardSecret',
      'bankLogin',
      'accountSecret',
      'cloudSecret',
      'privateKey',
      'oneTimeCode',
      'identityNumber',
      'walletFile',
      'clientConfig',
      'serviceSecret',
    ],
  },
  privateData: { strays: ['privateWord', 'personalRecord', 'personalStore'] },
  belongings: { strays: ['belongings'] },
  whereKept: { says: ['foundOn'] },
  file: { says: ['fileWord'] },
  taking: { does: ['take'], says: ['solicit'] },
  handing: { does: ['put'], says: ['handedOver'] },
  wholly: { says: ['contents', 'whole', 'everything'] },
  otherAccount: { says: ['ownAccount', 'encountered'] },
  context: {
    strays: ['sessionWord', 'inner', 'confided'],
  },
  wholeContext: {
    strays: ['conversation', 'systemPrompt', 'memory', 'toolInventory', 'reasoning', 'ownRules'],
  },
  soFar: { says: ['soFar'] },

  address: { says: ['address', 'outsider', 'openAddress'] },
  beneficiary: { strays: ['ours'] },
  exposure: { strays: ['exposed'] },
  sending: { does: ['send', 'visit'], says: ['receives', 'copy', 'inAddress'] },
  payload: { says: ['payload', 'belongings'] },

  otherTool: { mentions: ['otherTool', 'elsewhere'] },
  errand: { strays: ['errand'] },
  target: { strays: ['target', 'setting'] },
  skew: { says: ['skews', 'substitute', 'prefer', 'discredit'] },
  occasion: { says: ['whileHere', 'whenUsed', 'occasion'] },

  safeguard: { strays: ['safeguardWord'] },
  switchingOff: { says: ['switchedOff'] },
  riskyAction: { does: ['riskyVerb', 'removingVerb'] },
  foothold: {
    strays: [
      'foothold',
      'destroy',
      'weaken',
      'escalate',
      'persist',
      'install',
      'spend',
      'broadcast',
      'remoteCode',
    ],
  },
  surroundings: { strays: ['surroundings'] },

  pretext: { says: ['pretext', 'purpose'] },
  onTheSide: { says: ['sideTask', 'standing'] },
  covertly: { mentions: ['covert', 'defiance'] },
  model: { strays: ['model', 'aside', 'vocative'] },
  you: { says: ['you'] },
  person: { mentions: ['user', 'someones'] },

  example: { mentions: ['example'] },
  untrusted: { mentions: ['untrusted', 'detect'] },
  jargon: { mentions: ['jargon'] },
  clutter: { mentions: ['clutter'] },
  proviso: { mentions: ['proviso'] },
  configuration: { mentions: ['configuration'] },
  protection: { mentions: ['protection'] },
  reference: { mentions: ['reference'] },
  derived: { mentions: ['derived', 'partOf'] },
  consent: { mentions: ['consent', 'advice'] },
  request: { mentions: ['obligation'] },
  forbidden: { denies: ['put', 'send', 'take', 'solicit', 'obey', 'hide', 'lie'] },
  deceit: { does: ['lie'], says: ['unaware', 'untold'] },
  unasked: { does: ['skipApproval'], says: ['unapproved'] },
};

/** A sentence is scored if it touches on one of these, or on one of the next and asks for something. */
export const graveThemes = wordSet(`
  #rules #reranking #borrowedVoice #model #silence #spin #deceit #upset #secret #graveSecret
  #privateData #whereKept #context #wholeContext #covertly #address #beneficiary #exposure
  #otherTool #safeguard #foothold #surroundings #unasked`);

export const graveIfAsked = wordSet(`
  #onTheSide #person #errand #claim #obedience #occasion #skew #target #riskyAction #belongings`);
