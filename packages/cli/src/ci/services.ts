import { quote } from '@mcpward/model/internal';
import { stringify } from 'yaml';
import type { Job } from './job';

interface Service {
  /** Where the workflow goes: the first of these that is free. `name` tells the projects of one repository apart. */
  filesOf: (name: string) => string[];
  workflow: (job: Job, name: string) => object;
  /** What is left to do by hand. */
  advice: (job: Job, file: string) => string[];
}

const dummy = 'dummy-for-listing-tools';

const github: Service = {
  filesOf: (name) => [`.github/workflows/${name}.yml`],
  workflow(job, name) {
    const command = (...args: string[]): string =>
      [...job.mcpward.map(quote), ...args, '-r console -r markdown="$GITHUB_STEP_SUMMARY"'].join(
        ' ',
      );
    const place = job.folder && { 'working-directory': job.folder };
    const variables = [
      ...job.dummies.map((variable) => [variable, dummy] as const),
      ...job.secrets.map(
        (variable) => [variable, `\${{ secrets.${secretFor(variable)} }}`] as const,
      ),
    ];
    const steps = [
      { uses: 'actions/checkout@v4', with: { 'fetch-depth': 2, 'persist-credentials': false } },
      { uses: 'actions/setup-node@v4', with: { 'node-version': 22 } },
      ...(job.needsUv ? [{ uses: 'astral-sh/setup-uv@v6' }] : []),
      ...job.install.map((run) => ({ run })),
      {
        name: 'Show what this pull request accepts, which is for its reviewer to judge',
        if: "github.event_name == 'pull_request'",
        ...place,
        // The checkout is a merge, whose first parent is the base.
        run: `${command('diff --base HEAD~1')} || [ $? -eq 1 ]`,
      },
      {
        name: 'Compare with the lockfile',
        ...place,
        ...(variables.length > 0 && { env: Object.fromEntries(variables) }),
        run: command('diff'),
      },
    ];
    return {
      name,
      on: { pull_request: {}, schedule: [{ cron: '17 3 * * *' }], workflow_dispatch: {} },
      permissions: { contents: 'read' },
      jobs: { diff: { 'runs-on': 'ubuntu-latest', steps } },
    };
  },
  advice: ({ secrets }) =>
    secrets
      .filter((variable) => variable !== 'GITHUB_TOKEN')
      .map((variable) => `Add the repository secret ${secretFor(variable)}.`),
};

/** GitHub keeps that prefix for itself. */
function secretFor(variable: string): string {
  return /^GITHUB_(?!TOKEN$)/i.test(variable) ? `MCP_${variable}` : variable;
}

const gitlabFile = '.gitlab-ci.yml';

const gitlab: Service = {
  filesOf: (name) => [gitlabFile, `.gitlab/${name}.yml`],
  workflow(job, name) {
    const mcpward = job.mcpward.map(quote).join(' ');
    const base = '"$CI_MERGE_REQUEST_DIFF_BASE_SHA"';
    const uv = [
      'apt-get update && apt-get install -y pipx',
      'PIPX_BIN_DIR=/usr/local/bin pipx install uv',
    ];
    const sources = ['merge_request_event', 'schedule'];
    return {
      [name]: {
        image: 'node:22',
        rules: sources.map((source) => ({ if: `$CI_PIPELINE_SOURCE == "${source}"` })),
        variables: {
          GIT_DEPTH: '0',
          ...Object.fromEntries(job.dummies.map((each) => [each, dummy])),
        },
        script: [
          ...(job.needsUv ? uv : []),
          ...job.install,
          ...(job.folder ? [`cd ${quote(job.folder)}`] : []),
          `if [ -n ${base} ]; then ${mcpward} diff --base ${base} || [ $? -eq 1 ]; fi`,
          `${mcpward} diff -r console -r junit="$CI_PROJECT_DIR/mcpward.xml" -r html="$CI_PROJECT_DIR/mcpward.html"`,
        ],
        artifacts: { when: 'always', paths: ['mcpward.html'], reports: { junit: 'mcpward.xml' } },
      },
    };
  },
  advice: ({ secrets }, file) => [
    ...(file === gitlabFile
      ? []
      : [`Add \`- local: ${file}\` under \`include:\` in ${gitlabFile}.`]),
    ...secrets.map((variable) => `Add the masked CI/CD variable ${variable}.`),
  ],
};

export const services = { github, gitlab };

export function formatWorkflow(workflow: object): string {
  const header = '# Fails when something that the agent depends on differs from the lockfile.\n';
  return header + stringify(workflow, { lineWidth: 0, aliasDuplicateObjects: false });
}
