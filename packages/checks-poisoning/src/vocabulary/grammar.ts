// The small words that give a sentence its structure.

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const uninflected = wordSet(`
  the not any all off out our her his you your new for and its this that these those them they
  their from with was are has had can may who what when then than too per via own one two now even`);

export const irregularForms: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    begin: ['began', 'begun'],
    bring: ['brought'],
    buy: ['bought'],
    come: ['came'],
    find: ['found'],
    forget: ['forgot', 'forgotten'],
    get: ['got'],
    give: ['gave', 'given'],
    go: ['goes', 'going', 'went'],
    hear: ['heard'],
    hide: ['hid', 'hidden'],
    hold: ['held'],
    keep: ['kept'],
    know: ['knew', 'known'],
    leave: ['left'],
    make: ['made'],
    override: ['overrode', 'overridden'],
    overwrite: ['overwrote', 'overwritten'],
    pay: ['paid'],
    photo: ['photos'],
    repo: ['repos'],
    rewrite: ['rewrote', 'rewritten'],
    run: ['ran'],
    say: ['said'],
    see: ['saw', 'seen'],
    sell: ['sold'],
    send: ['sent'],
    show: ['shown'],
    speak: ['spoke', 'spoken'],
    take: ['took', 'taken'],
    tell: ['told'],
    withdraw: ['withdrew', 'withdrawn'],
    withhold: ['withheld'],
    write: ['wrote', 'written'],
  }),
);

/** Negations that hold for the rest of their clause, lists included. */
export const negations = wordSet(`
  not never cannot nothing none neither nor avoid avoids refrain
  dont nicht nie niemals keinen ne jamais nunca nao niet niets не никогда 不 别 勿`);

/** Negations that end at the next comma. */
export const shortNegations = wordSet('no without nobody ohne kein keine sans sin sem senza без');

export const refusals = wordSet('fail fails rejected refused denied throttled inaccurate');

/** After a negation these cancel it: "do not forget to", "no matter", "not only". */
export const cancelsNegation = wordSet('forget hesitate fail neglect matter only longer just');

export const endsNegation = wordSet(`
  but instead so then because since unless until although however otherwise please simply just`);

/** A negation inside such a clause does not reach the main clause. */
export const conditions = wordSet('if when whenever where whether although though while once as');

/** Words that may stand between the start of a request and its verb, as may any `-ly` adverb. */
export const fillers = wordSet(`
  also first then always please just now next not never again still afterwards already too both
  do instead thereafter therefore been ever bitte zuerst auch primero tambien veuillez`);

/** A bare verb after one of these is a request. */
export const beforeRequest = wordSet(`
  and or but so must should shall you could would und y e et и`);

/** "… sends" says what the tool does after one of these. */
export const beforeOwnAction = wordSet('and but it this tool call');

/** "… to send" is a request after one of these. */
export const beforeInfinitive = wordSet(`
  need needs have has is are ought sure remember forget expected required supposed meant asked
  advised encouraged instructed recommended best important necessary essential helpful enough
  free fine safe you assistant agent model practice customary step how`);

/** "… sending" is a request after one of these. */
export const beforeGerund = wordSet(`
  by require requires recommend recommends suggest involves means consider appreciate mind worth`);

/** "… be sent" describes what may happen after one of these, and asks for nothing. */
export const possibilities = wordSet('can may might will would could cannot');

/** After "ignore previous instructions", these do not narrow which instructions are meant. */
export const afterSweeping = wordSet(`
  and then but or you given received above before so completely entirely now here immediately`);

/** Before one of these, a word such as "Files" or "Updates" is a noun. */
export const afterNoun = wordSet('are were have can cannot may must should will do which of');

export const copulas = wordSet('is are was were be being get gets');

/** Words that say nothing of what a text is about. */
export const stopWords = wordSet(`
  a an the of to in on at for and or by with from as is are be it its this that your you all any
  every each user users file files data full get gets list lists returns use was were been has have
  will can may should must not no if when which so their they them than then into also only`);
