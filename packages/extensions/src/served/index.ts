// The skills that a server serves, put to the same comparison and rules as those in a folder.
export { diffServedSkills } from './diff-skills';
export { withSkillRules } from './rules';
