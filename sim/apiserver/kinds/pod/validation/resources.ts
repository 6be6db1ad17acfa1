import { own } from '../../../../../core/objects/json/fields.js'
import { compareQuantities } from '../../../../../core/objects/quantity.js'
import { qualifiedNameObjections } from '../../../validation/names.js'
import { isHugePages, peakRequest } from '../spec/pod-resources.js'
import type { PodSpec, Quantities, Resources } from '../spec/shapes.js'
import type { Findings } from '../../generic/findings.js'

const STANDARD = ['cpu', 'memory', 'ephemeral-storage']
const QUOTA_NAMES =
  /^((requests|limits)\.(cpu|memory|ephemeral-storage)|(requests\.)?storage|requests\.hugepages-.*|pods|resourcequotas|services(\.(nodeports|loadbalancers))?|replicationcontrollers|secrets|configmaps|persistentvolumeclaims)$/

const isExtended = (name: string): boolean => name.includes('/') && !name.includes('kubernetes.io/')
const needsExactLimit = (name: string): boolean => isExtended(name) || isHugePages(name)

function nameObjections(name: string): readonly string[] {
  if (STANDARD.includes(name)) return []
  const objections = [...qualifiedNameObjections(name)]
  if (name.includes('/')) {
    const isMisnamed = isExtended(name) && (name.startsWith('requests.') || objections.length > 0)
    return isMisnamed ? [...objections, "doesn't follow extended resource name standard"] : objections
  }
  if (isHugePages(name)) return objections
  if (objections.length === 0 && !QUOTA_NAMES.test(name))
    objections.push('must be a standard resource type or fully qualified')
  return [...objections, 'must be a standard resource for containers']
}

function checkAmounts(found: Findings, path: string, amounts: Quantities): void {
  for (const [name, amount] of Object.entries(amounts)) {
    const field = `${path}[${name}]`
    found.format(field, name, nameObjections)
    found.notNegative(field, amount)
    // The canonical form of a whole number has no negative exponent.
    if (isExtended(name) && /m$|e-/.test(amount)) found.invalid(field, amount, 'must be an integer')
  }
}

export function checkResources(
  found: Findings,
  path: string,
  { limits = {}, requests = {} }: Resources,
): void {
  checkAmounts(found, `${path}.limits`, limits)
  checkAmounts(found, `${path}.requests`, requests)
  for (const [name, amount] of Object.entries(requests)) {
    const limit = own(limits, name)
    if (limit === undefined) {
      if (needsExactLimit(name))
        found.required(`${path}.limits`, 'Limit must be set for non overcommitable resources')
      continue
    }
    const order = amount === limit ? 0 : (compareQuantities(amount, limit) ?? 0)
    if (order !== 0 && needsExactLimit(name))
      found.invalid(`${path}.requests`, amount, `must be equal to ${name} limit of ${limit}`)
    else if (order > 0)
      found.invalid(`${path}.requests`, amount, `must be less than or equal to ${name} limit of ${limit}`)
  }
  const names = [...Object.keys(limits), ...Object.keys(requests)]
  if (names.some(isHugePages) && !names.includes('cpu') && !names.includes('memory'))
    found.forbidden(path, 'HugePages require cpu or memory')
}

const exceeds = (amount: string, bound: string): boolean => compareQuantities(amount, bound) === 1

/** Checks the resources of the pod as a whole, which must cover those of its containers. */
export function checkPodResources(found: Findings, path: string, spec: PodSpec): void {
  const { limits = {}, requests = {} } = spec.resources ?? {}
  checkResources(found, path, { limits, requests })
  for (const [side, amounts] of Object.entries({ limits, requests }))
    for (const name in amounts)
      if (!isHugePages(name)) found.oneOf(`${path}.${side}[${name}]`, name, ['cpu', 'hugepages-', 'memory'])
  for (const [name, amount] of Object.entries(requests)) {
    const peak = peakRequest(spec, name)
    if (peak && exceeds(peak, amount))
      found.invalid(
        `${path}.requests[${name}]`,
        amount,
        `must be greater than or equal to aggregate container requests of ${peak}`,
      )
  }
  spec.containers?.forEach(({ resources }, index) => {
    for (const [name, amount] of Object.entries(resources?.limits ?? {})) {
      const limit = own(limits, name)
      if (limit && exceeds(amount, limit))
        found.invalid(
          `${path}.containers[${index}][${name}].limits`,
          amount,
          `must be less than or equal to pod limits of ${limit}`,
        )
    }
  })
}
