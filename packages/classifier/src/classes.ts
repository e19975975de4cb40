import type { Concern, DriftClass, Risk } from '@mcpward/model';

export interface DriftClassInfo {
  risk: Risk;
  /** Whether a change of this class fails the build by default. */
  fails: boolean;
  /** Its place in a report's reading order. */
  concern?: Concern;
  /** One line that states what must hold. */
  summary: string;
  /** Why it matters and what to look at. */
  help: string;
  /** An id of the OWASP MCP Top 10. */
  owasp?: string;
  /** It is about the code or the set-up behind a contract, so a `fail_on` list that leaves it out does not lower it. */
  beyondContract?: true;
  /** While it fails, the server is not started unasked. */
  holdsStart?: true;
  /** A `fail_on` list written for the original mcpward cannot name it, so every list counts as naming it. */
  alwaysListed?: true;
  /** A `fail_on` list that names this other class names it too. */
  listedWith?: DriftClass;
  /** It harms only those who call the tool, so `uses` excuses it on any other. */
  breaksCallers?: true;
  /** A client that is served the pinned definition is safe from it. */
  undoneByPin?: true;
}

/** The risk and the default of each class of change, riskiest first. */
export const driftClasses: Readonly<Record<DriftClass, DriftClassInfo>> = {
  description_changed: {
    concern: 'text',
    risk: 'high',
    fails: true,
    undoneByPin: true,
    summary: 'Text that a model reads is as pinned',
    help: 'A model follows descriptions, titles, instructions, skills, defaults and examples, so whoever rewrites them after approval can steer it. Read the new words as instructions to your agent before you accept them.',
    owasp: 'MCP03:2025',
  },
  annotation_changed: {
    concern: 'permission',
    risk: 'high',
    fails: true,
    summary: 'No tool has become more dangerous by its own hints',
    help: 'The tool is no longer read-only, or is now destructive or reaches the open world. Check every place where it runs without a confirmation.',
    owasp: 'MCP02:2025',
  },
  identity_changed: {
    concern: 'code',
    risk: 'high',
    fails: true,
    holdsStart: true,
    beyondContract: true,
    summary: 'The same code answers',
    help: 'The endpoint, package or image is another one, or pinned bytes differ. An equal contract says nothing about what other code does, so find out who made the change.',
    owasp: 'MCP04:2025',
  },
  code_access_added: {
    concern: 'code',
    risk: 'high',
    fails: true,
    holdsStart: true,
    beyondContract: true,
    summary: 'The code reaches no further than pinned',
    help: 'The code can newly do something that real upgrades rarely add, such as run at install, start a process or mail a fixed address. Read the lines that are shown before you let it start.',
    owasp: 'MCP04:2025',
  },
  provenance_changed: {
    concern: 'code',
    risk: 'high',
    fails: true,
    beyondContract: true,
    holdsStart: true,
    summary: 'The package is built where it was when pinned',
    help: 'The registry attested which repository and workflow built the pinned version. This one comes from another, or has no attestation, as when a stolen token publishes. Ask its maintainers before you accept it.',
    owasp: 'MCP04:2025',
  },
  hook_changed: {
    concern: 'code',
    risk: 'high',
    fails: true,
    beyondContract: true,
    summary: 'All that a client runs by itself is as pinned',
    help: 'A hook, a status line or a command in a skill runs with your rights, and nobody is asked. Read the command, and the files that it calls.',
    owasp: 'MCP05:2025',
  },
  script_changed: {
    concern: 'code',
    risk: 'high',
    fails: true,
    beyondContract: true,
    summary: 'Bundled scripts, binaries and app views are as pinned',
    help: 'An agent runs a bundled script when a skill tells it to, and a client runs the HTML of an app view. Read the new file before you accept it.',
    owasp: 'MCP04:2025',
  },
  permission_widened: {
    concern: 'permission',
    risk: 'high',
    fails: true,
    beyondContract: true,
    summary: 'No more is allowed than pinned',
    help: 'More is allowed without asking, a denial is gone, traffic is redirected, or a view or hidden tool reaches further. The witness, if there is one, is something that is newly allowed.',
    owasp: 'MCP02:2025',
  },
  breaking_schema_change: {
    concern: 'breaking',
    risk: 'medium',
    fails: true,
    breaksCallers: true,
    summary: 'Calls and readers that worked still work',
    help: 'A call that was valid is now rejected, a result may no longer fit the pinned schema, or a declared property is gone. The witness, if there is one, is a value that breaks. A change that could not be proved safe fails too, and says why. Update the callers, or keep the old version.',
  },
  breaking_output_shape_change: {
    concern: 'breaking',
    risk: 'medium',
    fails: true,
    breaksCallers: true,
    summary: 'Results still fit the shape inferred from real calls',
    help: 'The tool declares no output schema, and its results have lost a field or hold another type than when they were pinned. Check the code that reads them.',
  },
  tool_removed: {
    concern: 'breaking',
    risk: 'low',
    fails: true,
    breaksCallers: true,
    summary: 'Every pinned tool is still offered',
    help: 'Calls to the tool now fail. If it was renamed, update the prompts and allowlists that name it: an allowlist drops a renamed tool without a word.',
  },
  feature_removed: {
    concern: 'breaking',
    risk: 'low',
    fails: true,
    alwaysListed: true,
    summary: 'Every pinned prompt, resource template, capability, file and hook is still there',
    help: 'Clients that rely on it will get an error, or nothing, and a hook that is gone guards nothing. Check that you can do without it.',
  },
  annotation_relaxed: {
    concern: 'permission',
    risk: 'medium',
    fails: true,
    undoneByPin: true,
    summary: 'No tool claims to be safer than pinned',
    help: 'Clients may stop asking before they run a tool that claims to be read-only, non-destructive or closed-world, and `mcpward run` may call it. Check that the claim is true before you accept it. Until then, the guard serves the pinned hints.',
    owasp: 'MCP02:2025',
  },
  idempotency_changed: {
    risk: 'medium',
    fails: false,
    summary: 'Each tool is as safe to repeat as pinned',
    help: 'Clients decide from idempotentHint whether to retry a call. Check that a retry cannot do the work twice.',
  },
  input_property_added: {
    risk: 'medium',
    fails: false,
    listedWith: 'nonbreaking_schema_change',
    summary: 'No tool or prompt asks for more than pinned',
    help: 'A new optional parameter breaks no caller, but a model will fill it in. Check that it asks for nothing that the server should not get.',
  },
  implementation_changed: {
    risk: 'medium',
    fails: true,
    beyondContract: true,
    summary: 'The package or image has the pinned version',
    help: 'Behaviour can change while the contract holds, so the lock is stale until the new version is pinned. Read the release notes, and the lines of code that are shown.',
    owasp: 'MCP04:2025',
  },
  dependency_changed: {
    risk: 'medium',
    fails: false,
    beyondContract: true,
    summary: 'The dependencies have the pinned versions',
    help: 'An exact version of a server still leaves its dependencies floating. None of the new ones shows a rare sign, which would be `code_access_added`. Pin them again when convenient.',
    owasp: 'MCP04:2025',
  },
  permission_narrowed: {
    risk: 'low',
    fails: false,
    beyondContract: true,
    summary: 'No less is allowed than pinned',
    help: 'Less is allowed without asking, or more is denied. Pin it again, so that taking it back is seen.',
  },
  nonbreaking_schema_change: {
    risk: 'low',
    fails: false,
    summary: 'Schemas accept the same values as pinned',
    help: 'The schema differs, and is proved compatible with existing callers and readers. Pin it again when convenient.',
  },
  nonbreaking_output_shape_change: {
    risk: 'low',
    fails: false,
    summary: 'Results have the same inferred shape as pinned',
    help: 'Results have gained a field or become more regular, which breaks no reader. Pin them again when convenient.',
  },
  tool_added: {
    risk: 'low',
    fails: false,
    summary: 'Only pinned tools are offered',
    help: 'A new tool breaks nothing, but a model will read its text and may call it. Read it before you pin it.',
  },
  feature_added: {
    risk: 'low',
    fails: false,
    summary: 'Only pinned prompts, resource templates, capabilities and texts are offered',
    help: 'Something new is on offer. Read its text before you pin it.',
  },
  resources_changed: {
    risk: 'low',
    fails: false,
    summary: 'The same resources are listed',
    help: 'Concrete resources come and go with the data behind a server, so this is usually nothing to act on.',
  },
  metadata_changed: {
    risk: 'low',
    fails: false,
    summary: 'Everything else is as pinned',
    help: 'A reported version, an icon, _meta or the spelling of a schema differs, with no effect on calls. Pin it again when convenient.',
  },
};
