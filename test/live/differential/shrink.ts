import { isFields } from '../../../core/objects/json/fields.js'
import type { Step } from '../../sim/apiserver/recorded/sequence.js'
import type { Harness, Comparison } from './harness.js'

const MAX_TRIALS = 120
const TIME_LIMIT_MS = 15_000
const OPTIONS = ['dryRun', 'force', 'fieldValidation', 'labelSelector', 'fieldSelector', 'limit']

/** Stays the same while a sequence shrinks, or it might turn into another disagreement. */
export function signatureOf({ recording, disagreement }: Comparison): string | undefined {
  if (!disagreement) return undefined
  const step = recording.steps[disagreement.step ?? -1]
  const [first = ''] = disagreement.differences
  const where = /^answer\.(status|reason|causes)/.test(first)
    ? first
    : first.split(': real ')[0]!.replace(/\d+/g, '')
  return [recording.name, step?.subresource, where].filter(Boolean).join(' ')
}

/** The value without one of its parts, larger parts first. */
function smaller(value: unknown): unknown[] {
  if (Array.isArray(value)) {
    const inner = value.flatMap((item, index) => smaller(item).map((less) => value.with(index, less)))
    return [...value.map((_, index) => value.toSpliced(index, 1)), ...inner]
  }
  if (!isFields(value)) return []
  const keys = Object.keys(value).filter((key) => !['apiVersion', 'kind', 'name'].includes(key))
  return [
    ...keys.map((key) => ({ ...value, [key]: undefined })),
    ...keys.flatMap((key) => smaller(value[key]).map((less) => ({ ...value, [key]: less }))),
  ]
}

const simpler = (step: Step): Step[] => [
  ...OPTIONS.filter((key) => key in step).map((key) => ({ ...step, [key]: undefined })),
  ...smaller(step.body).map((body) => ({ ...step, body })),
  ...smaller(step.edit).map((edit) => ({ ...step, edit })),
]

/** Drops steps, and then parts of steps. fast-check's own shrinking would not cut at the failing step. */
export async function shrink(harness: Harness, failure: Comparison): Promise<Comparison> {
  const { name, definitions, wording, defaultRoles } = failure.recording
  const cut = ({ recording, disagreement }: Comparison) =>
    recording.steps.slice(0, (disagreement?.step ?? Infinity) + 1)
  const watchSeconds = failure.disagreement?.step === undefined ? 1 : 0
  const deadlineMs = Date.now() + TIME_LIMIT_MS
  let steps = cut(failure)
  let trialsLeft = watchSeconds > 0 ? MAX_TRIALS / 10 : MAX_TRIALS
  async function keeps(candidate: readonly Step[]): Promise<boolean> {
    if (Date.now() > deadlineMs) trialsLeft = 0
    if (trialsLeft-- <= 0) return false
    const outcome = await harness.compare(
      { name, definitions, wording, defaultRoles, steps: JSON.parse(JSON.stringify(candidate)) },
      watchSeconds,
    )
    if (signatureOf(outcome) !== signatureOf(failure)) return false
    steps = cut(outcome)
    return true
  }
  for (const size of [8, 3, 1]) {
    for (let end = steps.length - 1 + watchSeconds; end >= size; end -= size) {
      if (end <= steps.length) await keeps(steps.toSpliced(end - size, size))
    }
  }
  for (let index = steps.length - 1; index >= 0; index--) {
    for (let tried = 0; trialsLeft > 0 && steps[index];) {
      const candidate = simpler(steps[index]!)[tried]
      if (!candidate) break
      if (!(await keeps(steps.with(index, candidate)))) tried++
    }
  }
  const shrunk = await harness.compare({ name, definitions, wording, defaultRoles, steps })
  return shrunk.disagreement ? shrunk : failure
}
