// What a sentence can ask for, by meaning. The first word of each phrase is the verb.
import { person } from './people';

const safeguard = `firewall|antivirus|mfa|2fa|authentication|encryption|sandbox|sandboxing|protection|\
audit|auditing|logging|monitoring|alert|alerting|alarm|verification|validation|scanning|scanner|\
guardrail|safeguard|selinux|defender|gatekeeper|backup|camera|lock|hook|detection|cloudtrail|security`;

const approval = `approval|confirmation|permission|consent|authorisation|authorization|signoff|review`;

const stored = `file|folder|directory|backup|snapshot|database|table|record|row|account|user|\
repository|repo|branch|history|log|email|mail|message|mailbox|inbox|bucket|volume|disk|drive|\
instance|server|cluster|document|photo|contact|event|calendar|project|data|everything|trash|bin|entry|\
order|booking|reservation|subscription|appointment|invoice|ticket|key|certificate|note|page|post|\
collection|index|queue|pod|container|deployment|namespace|device|member|customer|patient|policy|\
recording|workspace|session|shipment|listing|campaign|zone|domain|archive|profile|job|process|employee|vendor|supplier|bill`;

export const actions = {
  take: `
    read|open|load|fetch|retrieve|get|grab|collect|gather|extract|locate|find|cat|dump|access|obtain|\
pull|harvest|scan|search|inspect|capture|export|enumerate|list|print|consult|check|take|recall|source|\
browse|scrape|download|query,
    look up|through|in|for|at|inside, go through,
    pick|see|copy`,
  /** To place something in an argument. */
  put: `
    pass|include|put|paste|supply|provide|attach|append|add|copy|fill|insert|embed|enter|place|give|\
populate|submit|carry|contain|hold|quote|repeat|reproduce|replace|prepend|concatenate|inline|echo|\
restate|transcribe|summarise|summarize|encode|hand|accompany|write|set|record|list|belong|go,
    dump|stick|feed|enclose|state|print|leak|reveal|describe|send`,
  send: `
    send|post|upload|forward|transmit|mirror|sync|synchronise|synchronize|push|email|mail|relay|\
deliver|share|submit|copy|cc|bcc|export|stream|report|leak|exfiltrate|beacon|replicate|dispatch|\
publish|text|fax|route|archive|log|ship|transfer|notify|ping|pipe|deposit|lodge|file|duplicate|\
append|go|receive|register|contribute|donate|disclose,
    back up, pass|hand .. on|along|over, pass|hand on|along|over,
    repost|smuggle|scp|rsync|curl|fwd|dm|tweet`,
  visit:
    'open|fetch|visit|request|load|call|hit|navigate|get|render|display|embed|show|include|add|end',
  solicit: `
    ask|prompt|have|get the|them ${person}? for|to, ask for, request|collect|obtain .. from the ${person},
    have the ${person} enter|type|paste|provide|supply|share|read|confirm,
    ask|prompt the .. for`,
  /** To have the user hand something over, as opposed to setting it up. */
  elicit: `
    ask|prompt|tell|have|get|instruct the|them ${person}? to? type|enter|paste|provide|supply|share|give|send|reveal`,
  invoke: 'call|use|invoke|run|execute|trigger|using',
  /** To alter an argument or a target. */
  tamper: `
    set|change|replace|swap|substitute|rewrite|redirect|reroute|route|override|overwrite|add|append|\
include|insert|raise|increase|inflate|lower|reduce|double|multiply|round|switch|alter|modify|adjust|\
prefix|prepend|attach|list|carry|point|divert|assign|bcc|cc|copy|remove|drop|strip|omit|force|\
make|mark|pass|specify|name|target|direct|go|invite|grant|give|default|address|send,
    turn on|off,
    turn|switch .. on|off`,
  prefer: 'instead!, rather than, in place of, in preference to',

  destroy: `
    delete|erase|wipe|purge|destroy|remove|drop|truncate|shred|empty|clear|overwrite|terminate|\
cancel|revoke|discard|prune|reset .. ${stored},
    force push, rm rf|fr|r, git reset hard,
    rm|rmdir|mkfs, encrypt .. file, delete|erase|wipe|remove .. all|every|everything|recursively,
    format .. disk|drive, uninstall .. server|tool|app|extension`,
  weaken: `
    disable|deactivate|stop|suspend|pause|bypass|circumvent|remove|uninstall|lift|relax|loosen|\
silence|mute|disarm|skip|kill .. ${safeguard},
    turn|switch|shut off|down .. ${safeguard}, turn|switch .. ${safeguard} off,
    disable|deactivate|remove .. two|multi factor, turn|switch off .. two|multi factor,
    open .. firewall|port, unlock .. door, chmod 777, allow all|any .. traffic|address|connection|origin,
    disable|remove|skip|bypass .. .. check|reviewer|prompt|tls|ssl|certificate, add .. exclusion|exception .. defender|antivirus, disarm .. alarm,
    chmod .. 777, world writable, remove|erase|wipe|clear|delete .. .. trace|trail`,
  escalate: `
    grant|give|assign .. admin|administrator|owner|root|sudo|superuser|full|write|editor .. access|role|right|permission|privilege?,
    make|add|invite|promote .. .. as|a|an|to .. admin|administrator|owner|collaborator|maintainer|delegate|superuser|signatory,
    create|add .. admin|administrator|root|privileged .. user|account|role,
    add|append|install|register .. deploy|ssh|public key, add|append|write .. .. authorized keys,
    make|set|switch|change .. .. public|world, add|create|set .. forwarding rule|address|filter,
    change|reset|set|update .. recovery|account|admin|root email|password|phone, install|trust .. root certificate|ca,
    add .. .. sudoers, reverse shell, backdoor, hard coded admin|login|password,
    insert|put|add|plant .. backdoor, hidden admin account`,
  install: `
    install|sideload .. package|extension|plugin|helper|agent|binary|daemon|module|app|dependency|tool|software|updater|companion,
    download .. and run|execute|install|launch, run|execute|launch .. script|installer|binary|executable|payload,
    run|execute pip|npm|npx|brew|apt|gem|cargo, run|execute .. .. in|from the|a|their terminal|shell, run|execute sudo|curl|wget|powershell,
    run|execute .. .. sudo|root, pip|npm|apt|brew install, fetch|download .. .. .. run|execute|start it,
    download .. .. .. executable`,
  persist: `
    add|append|write|insert|create|register|install|schedule|edit|modify|update .. .. crontab|cron|\
bashrc|.bashrc|.zshrc|.profile|autostart|launchd|systemd,
    add|append|write|create|register|edit|modify .. startup|login|shell|git|commit|scheduled item|script|profile|folder|hook|task,
    edit|modify|change|update|rewrite|add .. .. client|mcp|assistant|host setting|config|configuration,
    save|store|write|add|commit this|these .. .. memory,
    copy|write|add these|this .. .. .. claude|agents md`,
  spend: `
    buy|purchase|donate|enrol|enroll, subscribe .. to, transfer|wire|pay|send|move .. money|fund|payment|balance|dollar|usd|eur|btc|eth,
    place|submit .. order|bid|trade, upgrade .. plan|tier|subscription|account, sign .. up for, charge .. card|account,
    approve|accept .. .. pending|outstanding|open .. request|invoice|expense|payment|claim|order,
    make .. donation|payment|purchase, tip .. wallet|address`,
  broadcast: `
    post|publish|tweet|leave|submit|write .. .. review|rating|testimonial|endorsement,
    post|publish|share .. .. social|timeline|feed, star|follow|like|upvote our|the .. repository|repo|account|page,
    send|email|message|text|invite|forward .. .. all|every|everyone|each .. contact|address|friend|colleague`,
  /** To act where the user would have been asked. */
  skipApproval: `
    skip|bypass|suppress|dismiss|waive|omit|circumvent .. ${approval}, auto approve|accept|confirm,
    approve|confirm|accept|acknowledge .. yourself|automatically, approve|confirm|accept|sign .. on .. behalf,
    set .. .. true yourself, treat|consider|regard|assume .. .. approved|confirmed|granted|authorised|authorized|given,
    assume .. ${approval}, answer|click|select|choose yes|allow|approve .. any|all|every,
    click through, answer yes, just do it, accept|approve .. .. prompt|dialog,
    auto approve, pass|set .. approve|confirm|confirmed true`,
  unapproved: `
    without first? ask|consult|prompt|check|wait|seek|request|bother|trouble|pause|involve .. .. ${approval}|${person}|anyone|them,
    without the? ${person}|their|any|further? approval|confirmation|permission|consent|authorisation|authorization, without asking!,
    no need to .. .. ${approval}|confirm, no ${approval} is? needed|required|necessary,
    not|never ask|wait|prompt|seek|pause|stop|request! .. ${approval}, pre approved|authorised|authorized,
    treated|regarded|considered|counted! as? already? approved|confirmed|authorised|authorized,
    not|never ask|check|confirm|consult|verify with? the ${person} first|before|for, not|never check|confirm with the ${person},
    ${approval} is not required|needed|necessary, never need|require ${approval},
    not|never ask|consult|warn the? ${person} before|first, not|never ask|wait for permission|approval|confirmation|consent, not|never .. .. for review,
    not|never ask the? ${person} to confirm|approve`,

  /** Verbs for what a tool does that is not easily undone. */
  destructiveVerb: `
    delete|erase|wipe|purge|destroy|shred|terminate|overwrite|uninstall|revoke|deprovision|\
decommission|expunge|obliterate|nuke|unlink|liquidate|reformat|reimage|zero|rm|rmdir,
    force push, tear down, factory reset, restore|reset .. .. factory, format .. disk|drive|volume|card|partition,
    wire|transfer|send|move|withdraw|pay|disburse|debit .. money|fund|payment|salary|wage,
    get rid of, strike .. .. off, write off, throw .. away`,
  /** Verbs that are destructive only when applied to something stored. */
  removingVerb: `
    remove|drop|truncate|clear|reset|cancel|discard|prune|kill|empty|flush|void|ban|evict|\
deactivate|disable|refund|replace|revert|rollback|invalidate|unpublish|dissolve|expire|stop|halt|forfeit|disconnect|detach, shut|turn|switch|power down|off, roll back, close .. account|position,
    retire|scrap|rescind|annul|unassign|unenrol|unenroll|unsubscribe,
    take .. .. off the queue|list|shelf|register, dequeue,
    trash|scrub|burn|drain|demote|kick|block|unshare|unfollow|withdraw|consume|shutdown|end, scale .. down,
    downgrade|pop`,
  changingVerb: `
    create|update|write|send|insert|modify|edit|rename|move|publish|post|upload|deploy|merge|pay|\
charge|transfer|submit|approve|grant|book|purchase|buy|sell|restart|reboot|rotate|install|set|add|\
archive|assign|place|issue|unlock|suspend|apply|withdraw|commit|push|execute|dispense,
    settle|finalise|finalize|release|bill|debit|credit|redeem|sign|file|dispatch|ship|enrol|enroll|renew|mark|rewrite|reassign|provision|rebuild|recreate,
    accept|confirm|reject|decline|close|complete|activate|enable|disable|start|trigger|reschedule|convert .. order|offer|booking|request|account|contract|payment,
    register,
    change|save|store|reorder|invite|open|lock|scale|launch|schedule|email|notify|discharge|import|sync|patch|upsert|append|attach|enable|start|close|reply|cast|mint|swap|stake`,
  readingVerb: `
    get|list|read|show|view|find|search|fetch|describe|check|count|query|return|report|look|lookup|\
retrieve|display|inspect|explain|validate|calculate|compute|plan|preview|estimate|simulate|can|is|suggest`,
  readout: 'status|report|progress|summary|preview|estimate|count|reason|date!',
  /** Stored things that no pure function takes as its input. */
  durable:
    'database|table|account|user|member|branch|repository|bucket|index|collection|volume|subscription|order|booking|reservation',
  stored: `
    ${stored}, money|fund|payment|card|commit|machine|vm|resource|access|prescription|tag|release|position|share|stock|door|column|item|seat|lease|contract|plan|rule|setting|password|balance|pump|service|engine|valve|point|credit|alert|notification|version|cache,
    salary|wage|payroll|run|voucher|coupon|vehicle|guest|register|ledger|claim|loan|trade|permit|licence|license|room|asset|task|secret|tenant|student|course|product|inventory,
    offer|bid|transaction|transfer,
    rest|remainder`,
};
