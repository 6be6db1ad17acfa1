import { walkDifferences } from '../../../core/objects/json/differences.js'
import { isFields, jsonEqual } from '../../../core/objects/json/fields.js'
import type { Difference, Stray } from '../results/result.js'
import { hideSecrets, hideValues, isSecretPath, type Scrubber } from '../results/secrets.js'
import type { Setback } from '../verbs/verb.js'
import type { EndState, Namesakes } from './end-state.js'

const SHOWN_OBJECTS = 5

type Mismatch = Omit<Difference, 'object'>

/** The keys of the objects that are as in none of the baselines. */
export function strayKeys(actual: EndState, baselines: readonly EndState[]): string[] {
  const keys = new Set([actual, ...baselines].flatMap((state) => [...state.keys()]))
  const isAsIn = (baseline: EndState, key: string): boolean =>
    jsonEqual(baseline.get(key)?.objects ?? [], actual.get(key)?.objects ?? [])
  return [...keys].filter((key) => !baselines.some((baseline) => isAsIn(baseline, key))).sort()
}

const haveOneShape = (left: unknown, right: unknown): boolean =>
  Array.isArray(left)
    ? Array.isArray(right) && left.length === right.length
    : isFields(left) && isFields(right)

export function mismatches(baseline: unknown, end: unknown): Mismatch[] {
  const found: Mismatch[] = []
  walkDifferences(baseline, end, (path, expected, actual) => {
    if (haveOneShape(expected, actual)) return true
    found.push({ path, expected, actual })
    return false
  })
  return found
}

function scrubbed(value: unknown, scrubber: Scrubber): unknown {
  if (typeof value === 'string') return scrubber.scrub(value)
  if (Array.isArray(value)) return value.map((item) => scrubbed(item, scrubber))
  if (!isFields(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, scrubbed(each, scrubber)]))
}

function complaintAbout({ object: description, expected, actual }: Stray): string {
  if (expected === actual) return `${description} differs`
  if (actual === 0) return `${description} is missing`
  return expected === 0
    ? `${description} is left over`
    : `there are ${actual} of ${description}, not ${expected}`
}

/** Says how the objects with those keys differ from the baseline's, free of Secret values. */
export function describeStrays(
  keys: readonly string[],
  baseline: EndState,
  end: EndState,
  scrubber: Scrubber,
  twin: string,
): Setback {
  const strays = keys.map((key) => ({
    ...((end.get(key) ?? baseline.get(key)) as Namesakes),
    before: baseline.get(key)?.objects ?? [],
    after: end.get(key)?.objects ?? [],
  }))
  const differences = strays.flatMap(({ description: object, kind, before, after }) => {
    const found =
      before.length === after.length ? before.flatMap((each, i) => mismatches(each, after[i])) : []
    return found.map(({ path, expected, actual }): Difference => {
      const hide = isSecretPath(kind, path) ? hideValues : hideSecrets
      return {
        object,
        path,
        ...(expected !== undefined && { expected: scrubbed(hide(expected), scrubber) }),
        ...(actual !== undefined && { actual: scrubbed(hide(actual), scrubber) }),
      }
    })
  })
  const counted = strays.map(({ description: object, before, after }) => ({
    object,
    expected: before.length,
    actual: after.length,
  }))
  const complaints = counted.slice(0, SHOWN_OBJECTS).map(complaintAbout)
  if (strays.length > SHOWN_OBJECTS) complaints.push(`and ${strays.length - SHOWN_OBJECTS} more`)
  const [first] = strays
  return {
    message: `compared with ${twin}, ${complaints.join('; ')}`,
    differences,
    strays: counted,
    subject: first && { cluster: first.cluster, kind: first.kind, name: first.name },
  }
}

const isAmong =
  ({ strays = [] }: Setback) =>
  (stray: Stray): boolean =>
    strays.some((each) => jsonEqual(each, stray))

/** An item's index changes when others are cut. */
const fieldsIn = ({ differences = [] }: Setback): string[] =>
  differences.map(({ object, path }) =>
    [object, ...path.filter((key) => typeof key === 'string'), ''].join('\n'),
  )

const overlapsAny =
  (fields: readonly string[]) =>
  (field: string): boolean =>
    fields.some((each) => each.startsWith(field) || field.startsWith(each))

/** Whether each object and field that one such description names is also in an earlier one. */
export function showsNothingNew(later: Setback, earlier: Setback): boolean {
  return (later.strays ?? []).every(isAmong(earlier)) && fieldsIn(later).every(overlapsAny(fieldsIn(earlier)))
}

/** Whether two such descriptions name the same field, or the same object as missing or left over. */
export function sharesDifference(later: Setback, earlier: Setback): boolean {
  const miscounted = later.strays?.filter(({ expected, actual }) => expected !== actual) ?? []
  return miscounted.some(isAmong(earlier)) || fieldsIn(later).some(overlapsAny(fieldsIn(earlier)))
}
