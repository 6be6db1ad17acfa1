import fc from 'fast-check'
import { planReplicas } from '../../../../core/index.js'
import { deepFreeze, own } from '../../../../core/objects/json/fields.js'
import type { PlanInput } from '../../../../core/scheduling/plan/input.js'

const names = ['a', 'b', 'edge-1', 'edge-2', 'zürich', 'constructor', '__proto__', '*']

const byName = <A>(value: fc.Arbitrary<A>) =>
  fc.array(fc.tuple(fc.constantFrom(...names), value)).map((entries) => Object.fromEntries(entries))

/** Frozen inputs, so that every property also shows that none is changed. */
export function inputs(count = fc.nat(25), weight = fc.nat(6), replicas = fc.nat(80)) {
  const maybe = fc.option(count, { nil: undefined, freq: 2 })
  const preference = fc.tuple(weight, maybe, maybe).map(([weight, low, high]) => ({
    weight,
    minReplicas: low === undefined ? low : Math.min(low, high ?? low),
    maxReplicas: high,
  }))
  return fc
    .record({
      key: fc.string({ unit: 'grapheme' }),
      replicas,
      clusters: fc.shuffledSubarray(names),
      preferences: fc
        .tuple(byName(preference), fc.option(weight))
        .map(([named, weight]) => (weight === null ? named : { '*': { weight }, ...named })),
      rebalance: fc.boolean(),
      current: byName(count),
      capacity: byName(count),
    })
    .map((input): PlanInput => deepFreeze(input))
}

const anySize = fc.oneof(fc.nat(3), fc.maxSafeNat())
export const hugeInputs = inputs(anySize, anySize, fc.maxSafeNat())

export const sum = (counts: readonly number[]) => counts.reduce((total, count) => total + BigInt(count), 0n)

export function fnv1(text: string) {
  let hash = 2166136261n
  for (const byte of Buffer.from(text)) hash = ((hash * 16777619n) % 2n ** 32n) ^ BigInt(byte)
  return Number(hash)
}

/** The clusters that have a preference, in the planner's order, each holding its minimum. */
export function start(input: PlanInput) {
  const rows = input.clusters
    .flatMap((name) => {
      const preference = own(input.preferences, name) ?? own(input.preferences, '*')
      if (!preference) return []
      const { weight, minReplicas: minimum = 0, maxReplicas: maximum = Infinity } = preference
      const capacity = own(input.capacity, name) ?? Infinity
      const limit = Math.min(maximum, capacity)
      const keepable = Math.min(limit, own(input.current, name) ?? 0)
      return [{ name, weight, minimum, maximum, capacity, limit, keepable, count: 0, credit: 0, open: true }]
    })
    .sort((a, b) => b.weight - a.weight || fnv1(a.name + input.key) - fnv1(b.name + input.key))
  const left = () => input.replicas - Number(sum(rows.map(({ count }) => count)))
  for (const row of rows) row.count = Math.min(row.minimum, row.capacity, left())
  const plan = () =>
    Object.fromEntries(input.clusters.map((name) => [name, rows.find((r) => r.name === name)?.count ?? 0]))
  return { rows, left, plan }
}

/** The rule leaves the hash open, so a tie is put to the planner as a contest for one replica. */
function winnerOfTie(key: string, clusters: string[]) {
  const { plan } = planReplicas({ key, replicas: 1, clusters, preferences: { '*': { weight: 1 } } })
  return clusters.find((name) => plan[name] === 1)
}

export function websterOneAtATime(input: PlanInput) {
  const { rows, left, plan } = start(input)
  const pass = (bound: 'limit' | 'keepable') => {
    while (left() > 0) {
      const open = rows.filter((row) => row.weight > 0 && row.count < row[bound])
      const best = open.filter((a) =>
        open.every((b) => a.weight * (2 * b.count + 1) >= b.weight * (2 * a.count + 1)),
      )
      if (best.length === 0) return
      const winner = winnerOfTie(
        input.key,
        best.map(({ name }) => name),
      )
      best.find(({ name }) => name === winner)!.count++
    }
  }
  if (!input.rebalance) {
    pass('keepable')
    for (const row of rows) while (row.weight === 0 && row.count < row.keepable && left() > 0) row.count++
  }
  pass('limit')
  return plan()
}

export function federationRoundByRound(input: PlanInput) {
  const { rows, left, plan } = start(input)
  const overflow = new Map<string, number>()
  for (const row of input.rebalance ? [] : rows) {
    row.credit = Math.max(0, Math.min(row.keepable - row.count, left()))
    row.count += row.credit
  }
  for (let before = ''; left() > 0 && before !== JSON.stringify(rows.map((r) => [r.count, r.credit]));) {
    before = JSON.stringify(rows.map((r) => [r.count, r.credit]))
    const open = rows.filter((row) => row.open)
    const [replicas, weights] = [left(), Number(sum(open.map(({ weight }) => weight)))]
    for (const row of weights > 0 ? open : []) {
      const due = Math.min(Math.ceil((replicas * row.weight) / weights), left())
      row.count += Math.max(0, due - row.credit)
      row.credit = Math.max(0, row.credit - due)
      row.open = row.count <= row.limit
      overflow.set(row.name, Math.min(row.count, row.maximum) - row.capacity)
      row.count = Math.min(row.count, row.limit)
    }
  }
  const cap = input.rebalance ? Infinity : left()
  const capped = [...overflow].map(([name, excess]) => [name, Math.min(excess, cap)] as const)
  return { plan: plan(), overflow: Object.fromEntries(capped.filter(([, excess]) => excess > 0)) }
}
