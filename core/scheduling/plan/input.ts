import { isFields, own } from '../../objects/json/fields.js'
import { stringifyJson } from '../../objects/json/json-text.js'
import { sortedTexts } from '../../objects/text/sorted-texts.js'
import { emptyShare, type Share } from './shares.js'

/** How much of a workload a cluster should run. */
export interface ReplicaPreference {
  readonly weight: number
  readonly minReplicas?: number | undefined
  readonly maxReplicas?: number | undefined
}

/** What `planReplicas` divides, and among whom. Every number is whole and at least 0. */
export interface PlanInput {
  /** Names the workload. It breaks ties, so that workloads do not all favour one cluster. */
  readonly key: string
  readonly replicas: number
  readonly clusters: readonly string[]
  /** By cluster name. `*` stands for the others; a cluster with neither gets nothing. */
  readonly preferences: Readonly<Record<string, ReplicaPreference>>
  /** `Webster` by default. `Federation` gives the plans of Kubernetes Federation and KubeFed. */
  readonly method?: 'Webster' | 'Federation' | undefined
  /** Whether running replicas may move to follow the weights. False by default. */
  readonly rebalance?: boolean | undefined
  /** What each cluster runs now. */
  readonly current?: Readonly<Record<string, number>> | undefined
  /** The most that each cluster has room for. One that is not named has room for all. */
  readonly capacity?: Readonly<Record<string, number>> | undefined
}

const show = (value: unknown): string => (typeof value === 'string' ? stringifyJson(value) : String(value))

const mistake = (argument: string, expected: string, found: unknown): RangeError =>
  new RangeError(`planReplicas: ${argument} must be ${expected}, not ${show(found)}`)

const aCount = 'a whole number from 0 to 2^53 - 1'
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0

function emptyShares({ clusters, key }: PlanInput): Map<string, Share> {
  if (!Array.isArray(clusters)) throw mistake('clusters', 'a list of names', clusters)
  const stray = clusters.findIndex((name) => typeof name !== 'string')
  if (stray >= 0) throw mistake(`clusters[${stray}]`, 'a string', clusters[stray])
  const shares = new Map<string, Share>()
  for (const name of sortedTexts(clusters as readonly string[])) {
    const { size } = shares
    if (shares.set(name, emptyShare(name, key)).size === size)
      throw new RangeError(`planReplicas: clusters names ${show(name)} twice`)
  }
  return shares
}

function checkPreference(name: string, preference: ReplicaPreference | undefined): asserts preference {
  const path = (): string => `preferences[${show(name)}]`
  if (typeof preference !== 'object' || preference === null) throw mistake(path(), 'an object', preference)
  const { weight, minReplicas = 0, maxReplicas = Number.MAX_SAFE_INTEGER } = preference
  if (!isCount(weight)) throw mistake(`${path()}.weight`, aCount, weight)
  if (!isCount(minReplicas)) throw mistake(`${path()}.minReplicas`, aCount, minReplicas)
  if (!isCount(maxReplicas)) throw mistake(`${path()}.maxReplicas`, aCount, maxReplicas)
  if (minReplicas > maxReplicas) {
    throw mistake(`${path()}.minReplicas`, `at most its maxReplicas of ${maxReplicas}`, minReplicas)
  }
}

function namesIn(argument: string, record: object): string[] {
  // A Map has no keys of its own, and would pass for an empty record.
  if (!isFields(record) || record instanceof Map) throw mistake(argument, 'an object by cluster name', record)
  return Object.keys(record)
}

function prefer(share: Share, { weight, minReplicas = 0, maxReplicas }: ReplicaPreference): void {
  share.weight = weight
  share.minimum = minReplicas
  share.maximum = maxReplicas
}

function readPreferences({ preferences }: PlanInput, shares: ReadonlyMap<string, Share>): void {
  const names = namesIn('preferences', preferences)
  // It is checked below, like any other.
  const others = own(preferences, '*')
  if (others) for (const share of shares.values()) prefer(share, others)
  for (const name of names) {
    const preference = preferences[name]
    checkPreference(name, preference)
    const share = shares.get(name)
    if (share) prefer(share, preference)
  }
}

function readCounts(
  input: PlanInput,
  field: 'current' | 'capacity',
  shares: ReadonlyMap<string, Share>,
): void {
  const { [field]: counts = {} } = input
  for (const name of namesIn(field, counts)) {
    const count = counts[name]
    if (!isCount(count)) throw mistake(`${field}[${show(name)}]`, aCount, count)
    const share = shares.get(name)
    if (share) share[field] = count
  }
}

/** A share for each cluster, by name. Throws on a caller's mistake, even in an entry for a cluster that is not listed. */
export function sharesIn(input: PlanInput): Share[] {
  if (!isFields(input as unknown)) throw mistake('input', 'an object', input)
  const { key, replicas, method = 'Webster', rebalance = false } = input
  if (typeof key !== 'string') throw mistake('key', 'a string', key)
  if (!isCount(replicas)) throw mistake('replicas', aCount, replicas)
  if (method !== 'Webster' && method !== 'Federation')
    throw mistake('method', 'Webster or Federation', method)
  if (typeof rebalance !== 'boolean') throw mistake('rebalance', 'true or false', rebalance)
  const shares = emptyShares(input)
  readPreferences(input, shares)
  readCounts(input, 'current', shares)
  readCounts(input, 'capacity', shares)
  return [...shares.values()]
}
