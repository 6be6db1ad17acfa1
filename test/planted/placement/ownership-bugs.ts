import type { RecordedBug } from '../harness.js'

/** Bugs in who gets, keeps and deletes a copy, or one of its fields. */
export const ownershipBugs: readonly RecordedBug[] = [
  {
    name: 'a copy deleted although another placement wants it',
    invariants: ['deletes-only-unwanted'],
    replacements: [
      {
        file: 'core/placement/who-owns-a-copy/who-may-delete.ts',
        from: 'heir === undefined ||',
        to: 'true ||',
      },
    ],
  },
  {
    name: 'a younger placement creating first',
    invariants: ['writes-only-wanted'],
    replacements: [
      {
        file: 'core/placement/who-owns-a-copy/who-may-take.ts',
        from: 'if (elder === undefined) return undefined',
        to: 'return undefined',
      },
    ],
  },
  {
    name: 'a Namespace that is not shared',
    invariants: ['status-is-true'],
    replacements: [
      {
        file: 'core/placement/who-owns-a-copy/who-may-take.ts',
        from: 'holderOf(observed) !== undefined && !observed.metadata.deletionTimestamp',
        to: 'false',
      },
    ],
  },
  {
    name: 'an uninstall that deletes the copies',
    invariants: ['deletes-only-unwanted'],
    replacements: [
      {
        file: 'core/controllers/placement/observe/installation.ts',
        from: "? 'forItsReturn' :",
        to: '? undefined :',
      },
    ],
  },
  {
    name: 'a re-created object that is not replaced',
    invariants: ['members-converge'],
    replacements: [
      {
        file: 'core/placement/what-to-write/replacement.ts',
        from: 'if (!source || !observed',
        to: 'if (true || !observed',
      },
    ],
  },
  {
    name: 'a claim that is replaced',
    invariants: ['deletes-only-unwanted'],
    replacements: [
      {
        file: 'core/placement/what-to-write/replacement.ts',
        from: 'HOLDS_DATA.has(groupKind(object))',
        to: 'false',
      },
    ],
  },
  {
    name: 'a kept copy deleted',
    invariants: ['deletes-only-unwanted'],
    replacements: [
      { file: 'core/sync/marks.ts', from: "KEEP_ANNOTATION) === 'true'", to: "KEEP_ANNOTATION) === 'never'" },
    ],
  },
  {
    name: 'an operator deleted before its custom resources',
    invariants: ['writes-in-order'],
    replacements: [
      {
        file: 'core/objects/built-in-groups.ts',
        from: '!BUILT_IN_GROUPS.has(groupOf(apiVersion))',
        to: 'false',
      },
    ],
  },
  {
    name: 'a version that is not served read as empty',
    invariants: ['deletion-leaves-nothing', 'members-converge', 'status-is-true', 'writes-in-order'],
    replacements: [
      {
        file: 'core/controllers/placement/observe/members.ts',
        from: 'if (E.isRight(served)) return yield*',
        to: 'if (E.isRight(served)) return undefined; if (false) return yield*',
      },
    ],
  },
  {
    name: 'an adoption that shares its fields',
    invariants: ['adoption-takes-fields'],
    replacements: [
      {
        file: 'core/sync/takeover/adoption.ts',
        from: '{ uid, resourceVersion, managedFields, annotations',
        to: '{ uid, resourceVersion, annotations',
      },
    ],
  },
  {
    name: 'drift left where a plain apply is invalid',
    invariants: ['stays-quiet', 'members-converge'],
    replacements: [
      {
        file: 'core/controllers/placement/execute/apply-copy.ts',
        from: 'if (fields.length === 0) return undefined',
        to: 'return undefined',
      },
    ],
  },
  {
    name: 'ignoreFields ignored',
    invariants: ['others-fields-stay'],
    replacements: [
      { file: 'core/placement/what-to-hold/ignored.ts', from: 'pointers.length > 0', to: 'false' },
    ],
  },
  {
    name: 'an appended pull secret removed',
    invariants: ['others-fields-stay', 'writes-are-exact'],
    replacements: [{ file: 'core/sync/copy.ts', from: '!hasPullSecrets(content)', to: 'true' }],
  },
  {
    name: 'a fight at full speed',
    invariants: ['fights-slow-down'],
    replacements: [
      {
        file: 'core/placement/when-to-retry/contests.ts',
        from: 'REPAIRS_IN_A_CONTEST = 5',
        to: 'REPAIRS_IN_A_CONTEST = 500',
      },
    ],
  },
  {
    name: 'an edit to an empty atomic map left in place',
    invariants: ['members-converge', 'events-are-true'],
    replacements: [
      { file: 'core/sync/fields/ownership.ts', from: 'jsonEqual(observed, wanted) ||', to: 'true ||' },
    ],
  },
]
