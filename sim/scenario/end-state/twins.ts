import { valueAt } from '../../../core/objects/json/fields.js'
import { mergePatch } from '../../../core/objects/json/merge-patch.js'
import { groupKind, type KubeObject } from '../../../core/objects/object.js'
import type { Exemption } from '../format/exemptions.js'
import { asList } from '../format/values.js'
import { type Step, verbNamed, verbsIn } from '../verbs/table.js'
import type { Leeway } from './end-state.js'

export const ENDS_THE_SAME = 'ends-the-same'
export const ENDS_AS_CREATED = 'ends-as-created'
/** Each takes a second run, so the player judges it, and only for a scenario that names it. */
export const TWIN_INVARIANTS: readonly string[] = [ENDS_THE_SAME, ENDS_AS_CREATED]

/** As `afterRequests`, more than any reconcile sends: the step waits until the controllers are idle. */
export const UNTIL_IDLE = 1000

/** Other steps that must lead to the same end as a scenario's. One of them that fails ends nothing. */
export interface Twin {
  readonly invariant: string
  /** Completes "compared with ...". */
  readonly description: string
  readonly steps: readonly Step[]
  /** An object may also end as these leave it: what slowness alone brings about is a race in the story. */
  readonly hurried?: readonly Step[]
  readonly leeway: Leeway
}

const PASSING_FAULTS = new Set([
  'crash',
  'lagWatch',
  'staleReads',
  'expireWatches',
  'failRequests',
  'delayRequests',
  'failCalls',
  'pause',
])

/** The verbs that inject a fault. */
export const FAULT_VERBS: readonly string[] = ['partition', 'heal', 'mutate', ...PASSING_FAULTS]

/** Webhooks and the partitions that a story insists on are its setting: the user's steps respond to them. */
export function isDisturbance(step: Step): boolean {
  if ('partition' in step || 'heal' in step) return step.optional === true || step.instance !== undefined
  return verbsIn(step).some((verb) => PASSING_FAULTS.has(verb))
}

export const isExpectation = (step: Step): boolean =>
  verbsIn(step).some((verb) => verbNamed(verb).options.includes('within'))

/** The objects that a loaded step applies, patches or deletes. */
export const writtenBy = (step: Step): readonly KubeObject[] =>
  asList(valueAt(step, 'apply') ?? valueAt(step, 'patch') ?? valueAt(step, 'delete') ?? []) as KubeObject[]

/** The same for each step that writes that object. */
export function addressOf(object: KubeObject, step: Step, hub: string | undefined): string {
  const namespace = object.metadata.namespace ?? step.namespace ?? 'default'
  return JSON.stringify([step.cluster ?? hub, groupKind(object), namespace, object.metadata.name])
}

/** The time for which a step was held back still passes. */
const leftOut = ({ afterRequests }: Step): Step[] => (afterRequests ? [{ wait: '0s', afterRequests }] : [])

export const withoutFaults = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => (isDisturbance(step) ? leftOut(step) : [step]))

/**
 * The story as controllers see it that are held up whenever no expectation waits for them: no time passes,
 * and they miss an object that is replaced or deleted before the next expectation.
 */
function hurried(steps: readonly Step[]): Step[] {
  const superseded = new Set<string>()
  const urgent = steps.filter((step) => !('wait' in step || 'expectQuiet' in step))
  const seen = urgent.toReversed().map((step): Step => {
    const keyOf = (object: KubeObject): string => {
      const { namespace = step.namespace ?? 'default', name } = object.metadata
      return JSON.stringify([step.cluster, valueAt(step, 'manager'), object.kind, namespace, name])
    }
    if (isExpectation(step)) superseded.clear()
    // A patch builds on what was applied before it.
    if ('patch' in step) superseded.delete(keyOf(step.patch))
    const written = 'patch' in step ? [] : writtenBy(step)
    const apply = written.filter((object) => !superseded.has(keyOf(object)))
    for (const object of written) superseded.add(keyOf(object))
    return { ...step, ...('apply' in step && { apply }), afterRequests: undefined }
  })
  return seen.reverse()
}

interface Write {
  readonly step: Step
  readonly index: number
  object: KubeObject | undefined
}

/** The writes of each object, from the apply that creates it until it is deleted. */
function livesOf(writes: readonly Write[], hub: string | undefined): Write[][] {
  const lives: Write[][] = []
  const living = new Map<string, Write[]>()
  for (const write of writes) {
    const address = addressOf(write.object as KubeObject, write.step, hub)
    if ('delete' in write.step) living.delete(address)
    else if (living.has(address)) living.get(address)?.push(write)
    else if ('apply' in write.step) living.set(address, lives[lives.push([write]) - 1] as Write[])
  }
  return lives
}

/**
 * The edits that a creation can take in: its manager's applies, and then the patches that follow the last.
 * An optional one may have been refused, so it never has the last word.
 */
function editsOf([creation, ...later]: readonly Write[]): Write[] {
  const writes = later.filter(({ step }) => !valueAt(step, 'subresource'))
  const isOptional = ({ step }: Write): boolean => valueAt(step, 'optional') === true
  const lastApply = writes.findLastIndex(({ step }) => 'apply' in step)
  const end = writes.findIndex((write, index) =>
    'apply' in write.step
      ? valueAt(write.step, 'manager') !== valueAt(creation?.step, 'manager')
      : index < lastApply || isOptional(write),
  )
  const run = end < 0 ? writes : writes.slice(0, end)
  const doubt = run.findIndex((write, index) => index >= lastApply && isOptional(write))
  const sure = doubt < 0 ? run : run.slice(0, doubt)
  return sure.slice(0, sure.findLastIndex((write) => !isOptional(write)) + 1)
}

/** Each object is created as its edits leave it. Expectations between the two were about other specs. */
function createdDirectly(steps: readonly Step[], hub: string | undefined): Step[] {
  const writes = steps.map((step, index) => writtenBy(step).map((object): Write => ({ step, index, object })))
  const spans = livesOf(writes.flat(), hub).map((life) => {
    const [creation, edits] = [life[0] as Write, editsOf(life)]
    for (const edit of edits) {
      const { step, object } = edit
      const next = ('apply' in step ? object : mergePatch(creation.object, object)) as KubeObject
      const namespace = next.metadata.namespace ?? step.namespace
      creation.object = namespace ? { ...next, metadata: { ...next.metadata, namespace } } : next
      edit.object = undefined
    }
    return [creation.index, edits.at(-1)?.index ?? creation.index] as const
  })
  return steps.flatMap((step, index): Step[] => {
    if (isExpectation(step) && spans.some(([from, to]) => from < index && index < to))
      return [{ wait: 'expectQuiet' in step ? step.expectQuiet : '0s', afterRequests: UNTIL_IDLE }]
    if (!('apply' in step || 'patch' in step)) return [step]
    const apply = (writes[index] ?? []).flatMap(({ object }) => object ?? [])
    if (apply.length === 0) return leftOut(step)
    return ['apply' in step ? { ...step, apply } : step]
  })
}

/** What twins take from a scenario. */
interface Story {
  readonly steps: readonly Step[]
  readonly clusters: readonly { readonly name: string }[]
  readonly invariants?: readonly string[]
  readonly mayDiffer?: readonly Exemption[]
}

/** One for each such invariant that a loaded scenario lists. */
export function twinsOf({ steps, clusters, invariants = [], mayDiffer }: Story): Twin[] {
  const twins: Twin[] = []
  if (invariants.includes(ENDS_THE_SAME)) {
    const plain = withoutFaults(steps)
    twins.push({
      invariant: ENDS_THE_SAME,
      description: 'the same steps without faults',
      steps: plain,
      hurried: hurried(plain),
      leeway: { mayDiffer },
    })
  }
  if (invariants.includes(ENDS_AS_CREATED)) {
    const direct = createdDirectly(withoutFaults(steps), clusters[0]?.name)
    const hasFaults = steps.some(isDisturbance)
    twins.push({
      invariant: ENDS_AS_CREATED,
      description: `creating the last spec directly${hasFaults ? ' and without faults' : ''}`,
      steps: direct,
      ...(hasFaults && { hurried: hurried(direct) }),
      leeway: { mayDiffer, editHistory: true },
    })
  }
  return twins
}
