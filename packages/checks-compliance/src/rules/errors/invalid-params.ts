import { asArray, entriesOf, plural, type Entry, type Subject } from '@mcpward/model';
import { invalidArguments } from '../../live/invalid-arguments';
import { layerOf, shown, undecided } from '../../live/replies';
import { liveRequirement, type LiveCheck } from '../../requirement';

/** Of the tools that the user did not list. It spares a large server, and its rate limit. */
const mostProbed = 200;
/** For each reason. The rest are counted. */
const mostNamed = 25;
const callsAtOnce = 4;

export const invalidParams = liveRequirement({
  id: 'errors/invalid-params',
  level: 'MUST',
  page: 'server/tools',
  capability: 'tools',
  summary: 'Tools refuse arguments that their input schema rejects, in the right layer.',
  help:
    'Models do send wrong arguments, and a tool that runs on them does something that nobody ' +
    'asked for. Validate against `inputSchema` first. From 2025-11-25, refuse with `isError` and a ' +
    'message that the model can correct itself from: a protocol error is then a warning. So is ' +
    'refusing the plainest mistake but not a second one, which coercion can explain. Only ' +
    `the tools in \`checks.errors.tools\` are called, and up to ${mostProbed} read-only tools that ` +
    'are not marked as destructive or open-world.',
  optionsSchema: {
    type: 'object',
    properties: { tools: { type: 'array', items: { type: 'string' } } },
    additionalProperties: false,
  },
  async check(context) {
    const unprobed = new Map<string, Subject[]>();
    const leaveOut = (subject: Subject, reason: string): void => {
      const subjects = unprobed.get(reason) ?? [];
      subjects.push(subject);
      unprobed.set(reason, subjects);
    };
    const tools = chooseTools(context, leaveOut);
    try {
      await probeAll(context, tools, leaveOut);
    } finally {
      for (const [reason, subjects] of unprobed) reportUnprobed(context, reason, subjects);
    }
  },
});

type LeaveOut = (subject: Subject, reason: string) => void;

function chooseTools(context: LiveCheck, leaveOut: LeaveOut): Entry[] {
  const listed = new Set(asArray(context.options.tools).map(String));
  const tools = new Map(entriesOf(context.contract, 'tool').map((e) => [e.subject.name, e]));
  for (const name of [...listed].filter((name) => !tools.has(name))) {
    context.cannotCheck({
      subject: { kind: 'tool', name },
      message: '`checks.errors.tools` names a tool that the server does not list.',
      remedy: "Correct the name, or move the entry under its own server's `checks`.",
    });
  }
  const tooMany = `it is past the first ${mostProbed}`;
  let room = mostProbed;
  return [...tools.values()].filter(({ subject }) => {
    if (listed.has(subject.name)) return true;
    const reason = context.whyNotCallable(subject.name) ?? (room > 0 ? undefined : tooMany);
    if (reason === undefined) room -= 1;
    else leaveOut(subject, `${reason}. To probe it, list it in \`checks.errors.tools\``);
    return reason === undefined;
  });
}

async function probeAll(context: LiveCheck, tools: Entry[], leaveOut: LeaveOut): Promise<void> {
  let refusing = 0;
  for (let start = 0; start < tools.length; start += callsAtOnce) {
    const batch = tools.slice(start, start + callsAtOnce);
    const settled = await Promise.allSettled(batch.map((tool) => callWrongly(context, tool)));
    for (const attempts of settled) {
      if (attempts.status === 'rejected') throw attempts.reason;
      if (judge(context, attempts.value, leaveOut)) refusing += 1;
    }
  }
  if (refusing > 0)
    context.pass({ message: `${plural(refusing, 'tool')} refused invalid arguments.` });
}

interface Attempts {
  subject: Subject;
  calls: { arguments: unknown; layer: ReturnType<typeof layerOf>; sent: string }[];
}

async function callWrongly({ connection }: LiveCheck, tool: Entry): Promise<Attempts> {
  const calls: Attempts['calls'] = [];
  for (const value of invalidArguments(tool.definition.inputSchema)) {
    const params = { name: tool.subject.name, arguments: value };
    const reply = await connection.follow('tools/call', params);
    calls.push({ arguments: value, layer: layerOf(reply), sent: shown(reply) });
    // A tool that ran on invalid arguments, or may have, is not made to run again.
    if (['success', 'undecided'].includes(layerOf(reply))) break;
  }
  return { subject: tool.subject, calls };
}

/** Reports what one tool got wrong, and says whether it got everything right. */
function judge({ fault, revision }: LiveCheck, attempts: Attempts, leaveOut: LeaveOut): boolean {
  const { subject, calls } = attempts;
  const wrongLayers = ['HTTP error', ...(revision >= '2025-11-25' ? ['protocol error'] : [])];
  const worst =
    calls.find(({ layer }) => layer === 'success') ??
    calls.find(({ layer }) => wrongLayers.includes(layer));
  if (worst) {
    const { layer, ...call } = worst;
    const accepted = layer === 'success';
    const got = layer === 'HTTP error' ? 'a bare HTTP status' : 'a protocol error';
    fault({
      subject,
      ...call,
      severity: accepted && worst === calls[0] ? 'error' : 'warning',
      message: accepted
        ? 'The tool accepted arguments that its input schema rejects.'
        : `Invalid arguments get ${got}, not a result with \`isError\` that the model can read.`,
    });
  } else if (calls.length === 0) {
    leaveOut(subject, 'its schema has no requirement to break');
  } else if (calls.every(({ layer }) => layer === 'undecided')) {
    leaveOut(subject, undecided);
  } else {
    return true;
  }
  return false;
}

function reportUnprobed({ skip }: LiveCheck, reason: string, subjects: Subject[]): void {
  for (const subject of subjects.slice(0, mostNamed)) skip(`Not probed: ${reason}.`, subject);
  const rest = subjects.length - mostNamed;
  if (rest > 0) skip(`${plural(rest, 'more tool')} not probed, each because ${reason}.`);
}
