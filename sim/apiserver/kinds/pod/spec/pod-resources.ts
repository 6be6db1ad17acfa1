import { own } from '../../../../../core/objects/json/fields.js'
import { canonicalQuantity, compareQuantities } from '../../../../../core/objects/quantity.js'
import { type PodSpec, type Resources, lastingContainers } from './shapes.js'

export const isHugePages = (name: string): boolean => name.startsWith('hugepages-')

const COMPUTE = ['cpu', 'memory'] as const
const UNITS = new Map<string, number>([
  ['m', 1e-3],
  ...[...'kMGTPE'].map((unit, index) => [unit, 1000 ** (index + 1)] as const),
  ...[...'KMGTPE'].map((unit, index) => [`${unit}i`, 1024 ** (index + 1)] as const),
])

/** In the notation of the first amount. Exact below 2^53 thousandths an amount, which is 8 TiB. */
function sum(amounts: readonly string[]): string {
  let thousandths = 0n
  for (const amount of amounts) {
    const unit = /[a-z]*$/i.exec(amount)?.[0] ?? ''
    const scaled = Math.round(parseFloat(amount) * (UNITS.get(unit) ?? 1) * 1000)
    if (Number.isFinite(scaled)) thousandths += BigInt(scaled)
  }
  const isBinary = amounts[0]?.endsWith('i') && thousandths % 1_024_000n === 0n
  return canonicalQuantity(isBinary ? `${thousandths / 1_024_000n}Ki` : `${thousandths}m`) ?? '0'
}

/** The most that the containers ask for at one time: sidecars keep running, other init containers do not. */
export function peakRequest({ containers, initContainers }: PodSpec, name: string): string | undefined {
  const sidecars: string[] = []
  const peaks: string[] = []
  for (const { resources, restartPolicy } of initContainers ?? []) {
    const amount = own(resources?.requests, name)
    if (amount && restartPolicy === 'Always') sidecars.push(amount)
    else if (amount) peaks.push(sum([amount, ...sidecars]))
  }
  const running = (containers ?? [])
    .flatMap(({ resources }) => own(resources?.requests, name) ?? [])
    .concat(sidecars)
  if (running.length > 0) peaks.unshift(sum(running))
  return peaks.sort((left, right) => compareQuantities(right, left) ?? 0)[0]
}

/** A missing request takes its limit; for the pod as a whole, what its containers ask for comes first. */
export function defaultRequests(spec: PodSpec): void {
  for (const { resources } of lastingContainers(spec))
    if (resources?.limits) resources.requests = { ...resources.limits, ...resources.requests }
  const { resources } = spec
  if (!resources?.limits) return
  for (const name of [...COMPUTE, ...Object.keys(resources.limits).filter(isHugePages)]) {
    const amount =
      resources.requests?.[name] ??
      (isHugePages(name) ? undefined : peakRequest(spec, name)) ??
      resources.limits[name]
    if (amount) resources.requests = { ...resources.requests, [name]: amount }
  }
}

const positive = (amount: string | undefined): string | undefined => (amount === '0' ? undefined : amount)

export function qosClassOf(spec: PodSpec): string {
  const all: readonly (Resources | undefined)[] = spec.resources
    ? [spec.resources]
    : lastingContainers(spec).map(({ resources }) => resources)
  let hasAny = false
  let isGuaranteed = true
  for (const resources of all) {
    for (const name of COMPUTE) {
      const [request, limit] = [positive(resources?.requests?.[name]), positive(resources?.limits?.[name])]
      hasAny ||= Boolean(request ?? limit)
      isGuaranteed &&= !!request && !!limit && (request === limit || compareQuantities(request, limit) === 0)
    }
  }
  return !hasAny ? 'BestEffort' : isGuaranteed ? 'Guaranteed' : 'Burstable'
}
