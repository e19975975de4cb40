import type { Rule } from '@mcpward/model';
import { claudeCode } from './extension/claude-code';
import { frontMatter } from './extension/front-matter';
import { hookDefinition } from './extension/hook-definition';
import { invalidMatcher } from './extension/invalid-matcher';
import { manifest } from './extension/manifest';
import { marketplace } from './extension/marketplace';
import { missingScript } from './extension/missing-script';
import { permissionRule } from './extension/permission-rule';
import { servedSkill } from './extension/served-skill';
import { skillSpec } from './extension/skill-spec';
import { syntax } from './extension/syntax';
import { unpinnedSource } from './extension/unpinned-source';
import { versionNotBumped } from './extension/version-not-bumped';
import { approvalsOff } from './security/approvals-off';
import { dataSentOut } from './security/data-sent-out';
import { destructiveCommand } from './security/destructive-command';
import { encodedCode } from './security/encoded-code';
import { harmfulOrder } from './security/harmful-order';
import { persistence } from './security/persistence';
import { remoteCode } from './security/remote-code';
import { secretAccess } from './security/secret-access';
import { textRules } from './security/text';
import { trafficRedirected } from './security/traffic-redirected';
import { unreadCode } from './security/unread-code';

/** The rules that read an extension. */
export const extensionRules: readonly Rule[] = [
  remoteCode,
  encodedCode,
  dataSentOut,
  secretAccess,
  persistence,
  approvalsOff,
  trafficRedirected,
  destructiveCommand,
  unreadCode,
  harmfulOrder,
  ...textRules,
  syntax,
  manifest,
  marketplace,
  unpinnedSource,
  frontMatter,
  skillSpec,
  servedSkill,
  hookDefinition,
  invalidMatcher,
  missingScript,
  permissionRule,
  versionNotBumped,
  claudeCode,
];
