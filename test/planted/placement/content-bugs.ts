import type { RecordedBug } from '../harness.js'

/** Bugs in what is copied, and in how many replicas. */
export const contentBugs: readonly RecordedBug[] = [
  {
    name: 'overrides switched off',
    invariants: ['members-converge', 'right-between-steps'],
    replacements: [
      {
        file: 'core/placement/what-to-hold/wanted.ts',
        from: 'if (own.length === 0) continue',
        to: 'continue',
      },
    ],
  },
  {
    name: 'pins ignored',
    shrinks: true,
    invariants: ['members-converge', 'status-is-true', 'prunes-only-unused', 'writes-are-exact'],
    replacements: [
      {
        file: 'core/controllers/placement/observe/revisions.ts',
        from: 'spec.revision === undefined ? latest',
        to: 'true ? latest',
      },
    ],
  },
  {
    name: 'a pinned revision pruned',
    invariants: ['prunes-only-unused'],
    replacements: [{ file: 'core/programs/snapshot-store/prune.ts', from: 'new Set(keep)', to: 'new Set()' }],
  },
  {
    name: 'Secret values in a snapshot',
    invariants: ['secrets-stay-secret'],
    replacements: [
      {
        file: 'core/snapshots/format.ts',
        from: 'content.filter((resource) => !isConfidential(resource))',
        to: 'content',
      },
    ],
  },
  {
    name: "an aggregated role's rules copied",
    invariants: ['revisions-follow-hub', 'right-between-steps'],
    replacements: [{ file: 'core/snapshots/cleaning/injections.ts', from: "? [['rules']]", to: '? NOWHERE' }],
  },
  {
    name: "a claim's default class copied",
    invariants: ['revisions-follow-hub', 'right-between-steps'],
    replacements: [
      { file: 'core/snapshots/cleaning/admission.ts', from: "inSpec('storageClassName')", to: 'inSpec()' },
    ],
  },
  {
    name: "a Service's default IP families copied",
    invariants: ['revisions-follow-hub', 'right-between-steps'],
    replacements: [
      {
        file: 'core/snapshots/cleaning/admission.ts',
        from: "inSpec('ipFamilies', 'ipFamilyPolicy')",
        to: 'inSpec()',
      },
    ],
  },
  {
    name: "a Pod's node copied",
    invariants: ['revisions-follow-hub'],
    replacements: [
      { file: 'core/snapshots/cleaning/admission.ts', from: "inSpec('nodeName', ", to: 'inSpec(' },
    ],
  },
  {
    name: 'a repeated env name that cannot be placed',
    invariants: ['members-converge'],
    replacements: [{ file: 'core/sync/shaping/repeats.ts', from: 'env: withoutRepeatedNames,', to: '' }],
  },
  {
    name: 'a large integer rounded',
    invariants: ['members-converge', 'no-false-success'],
    replacements: [
      {
        file: 'core/sync/copy.ts',
        from: 'portable(cleaned)',
        to: 'JSON.parse(JSON.stringify(portable(cleaned)))',
      },
    ],
  },
  {
    name: 'failover after 0.3 s',
    invariants: ['nothing-moves-in-grace'],
    replacements: [
      { file: 'core/placement/how-many-replicas/sites.ts', from: 'GRACE_MS = 300_000', to: 'GRACE_MS = 300' },
    ],
  },
  {
    name: 'a refusing member that keeps its share',
    invariants: ['replicas-sum'],
    replacements: [
      { file: 'core/scheduling/refusals.ts', from: 'PATIENCE_MS = 300_000', to: 'PATIENCE_MS = 1e10' },
    ],
  },
  {
    name: 'an autoscaled workload that starts with the whole count',
    invariants: ['starts-with-its-count'],
    replacements: [
      {
        file: 'core/placement/how-many-replicas/divide-replicas.ts',
        from: 'share === undefined ? replicasOf(base.content)',
        to: 'true ? replicasOf(base.content)',
      },
    ],
  },
  {
    name: 'an autoscaled workload that ignores a scale to zero',
    invariants: ['replicas-sum'],
    replacements: [
      {
        file: 'core/placement/how-many-replicas/loose-copies.ts',
        from: 'initial === 0 && !isLeftAlone',
        to: 'false',
      },
    ],
  },
  {
    name: "a Job's default that an older member would refuse",
    invariants: ['no-needless-writes'],
    replacements: [
      {
        file: 'core/sync/shaping/newer-defaults.ts',
        from: 'return isDefault ? without(rest, place) : rest',
        to: "return object.kind === 'Job' || !isDefault ? rest : without(rest, place)",
      },
    ],
  },
  {
    name: 'an injected CA bundle copied',
    invariants: ['revisions-follow-hub', 'right-between-steps'],
    replacements: [
      {
        file: 'core/snapshots/cleaning/injections.ts',
        from: "!asksForBundle(object, 'admissionregistration.k8s.io')",
        to: 'true',
      },
    ],
  },
  {
    name: 'a Federation plan in the wrong order',
    invariants: ['plans-follow-rule', 'replicas-sum'],
    replacements: [
      {
        file: 'core/scheduling/plan/shares.ts',
        from: 'hashOf(shares[place] as Share) >>> 0',
        to: '~hashOf(shares[place] as Share) >>> 0',
      },
    ],
  },
]
