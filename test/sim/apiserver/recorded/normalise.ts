import { type Fields, isFields, valueAt } from '../../../../core/objects/json/fields.js'
import type { ApiResponse } from '../../../../core/programs/wire.js'
import type { Transcript } from './play.js'
import { type Place, type Sequence, clusterIpOf, nodePortOf } from './sequence.js'

const UID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g
const CLUSTER_IP = /\b10\.96\.\d+\.\d+\b/g
const TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/
const DAY_MS = 86_400_000

/** Numbers values as they first appear, so that equal ones stay equal and different ones different. */
function numbering() {
  const groups = new Map<string, Map<unknown, number>>()
  return (what: string, value: unknown, scope = ''): string => {
    const seen = groups.get(what + scope) ?? new Map<unknown, number>()
    groups.set(what + scope, seen)
    if (!seen.has(value)) seen.set(value, seen.size + 1)
    return `<${what} ${seen.get(value)}>`
  }
}

/** A real server finds causes in the random order of its maps. */
function failureOf({ status, body, warnings }: ApiResponse, wording: boolean): Fields {
  const causes = ((valueAt(body, 'details', 'causes') ?? []) as Fields[]).map(({ reason, field, message }) =>
    [reason, field, (wording || reason === 'FieldManagerConflict') && message].filter(Boolean).join(' '),
  )
  return {
    status,
    reason: valueAt(body, 'reason'),
    causes: causes.length > 0 ? [...new Set(causes)].sort() : undefined,
    ...(wording && { warnings, message: new Set(causes).size > 1 ? undefined : valueAt(body, 'message') }),
  }
}

/** A real server goes through bindings in no order: any that allows may be named, and missing roles come mixed. */
const withoutOrderOfBindings = (text: string): string =>
  text
    .replace(/^RBAC: allowed by .*/, '<allowed by a binding>')
    .replace(/(?<=\[)\w+\.rbac\.[^\]]* not found(?=\])/, (list) => list.split(', ').sort().join(', '))

const ownerOf = (entry: Fields): string =>
  JSON.stringify([entry.manager, entry.operation, entry.subresource, entry.apiVersion])

/** A transcript without the values that differ from run to run. */
export function normalise(raw: Transcript, sequence: Sequence, place: Place, startMs: number): Transcript {
  const numbered = numbering()
  const written = JSON.stringify(sequence.steps)
  const generatedNames = new Set<string>()

  function text(value: string): string {
    if (TIME.test(value) && Math.abs(Date.parse(value) - startMs) < DAY_MS) return '<time>'
    let result = withoutOrderOfBindings(value)
    for (const name of generatedNames)
      if (result.includes(name)) result = result.replaceAll(name, numbered('name', name))
    return result
      .replaceAll(place.namespace, '$ns')
      .replace(UID, (uid) => (written.includes(uid) ? uid : numbered('uid', uid)))
      .replace(CLUSTER_IP, (ip) => {
        if (ip === clusterIpOf(place)) return '$ip'
        return written.includes(`"${ip}"`) ? ip : numbered('ip', ip)
      })
  }

  function field(key: string, value: unknown, parent: Fields): unknown {
    if ((key === 'continue' || (key === 'token' && parent.expirationTimestamp)) && value) return '<token>'
    if (/^(r|nonR)esourceRules$/.test(key) && 'incomplete' in parent)
      return (walk(value) as unknown[]).map((rule) => JSON.stringify(rule)).sort()
    // The version of a list counts the writes of other sequences too.
    if (key === 'resourceVersion' && value) return parent.name ? numbered('version', value) : '<version>'
    if (key === 'creationTimestamp' && parent.uid) return numbered('created', value, String(parent.uid))
    if (/^(n|healthCheckN)odePort$/.test(key) && !written.includes(`ort":${value}`))
      return value === nodePortOf(place) ? '$port' : numbered('port', value)
    // Ownership records are ordered by their times, to the second.
    if (key === 'managedFields' && Array.isArray(value))
      return walk([...value].sort((left, right) => (ownerOf(left) < ownerOf(right) ? -1 : 1)))
    return walk(value)
  }

  function walk(value: unknown): unknown {
    if (typeof value === 'string') return text(value)
    if (Array.isArray(value)) return value.map(walk)
    if (!isFields(value)) return value
    const { name, generateName } = value
    if (typeof generateName === 'string' && typeof name === 'string' && !written.includes(`"${name}"`)) {
      if (name.slice(0, -5) === generateName.slice(0, 58)) generatedNames.add(name)
    }
    const keys = Object.keys(value).filter((key) => value[key] !== undefined)
    return Object.fromEntries(keys.sort().map((key) => [key, field(key, value[key], value)]))
  }

  const wording = sequence.wording ?? false
  const answers = raw.answers.map((answer) =>
    answer.status >= 200 && answer.status < 300
      ? { status: answer.status, body: answer.body, warnings: wording ? answer.warnings : undefined }
      : failureOf(answer, wording),
  )
  return walk({ answers, events: raw.events }) as Transcript
}
