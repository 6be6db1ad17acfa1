import { own } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { addressWarnings, rangeWarnings } from './addresses.js'
import { type ServiceStatus, isExternalName, isHeadless, specOf } from './spec.js'
import { HINTS_ANNOTATION, MODE_ANNOTATION } from './validate.js'

const each = (
  field: string,
  texts: readonly string[] | undefined,
  warn: typeof addressWarnings,
): readonly string[] => texts?.flatMap((text, index) => warn(`${field}[${index}]`, text)) ?? []

export function serviceWarnings(service: KubeObject): readonly string[] {
  const spec = specOf(service)
  const headless = isHeadless(spec)
  return [
    own(service.metadata.annotations, HINTS_ANNOTATION) !== undefined &&
      `annotation ${HINTS_ANNOTATION} is deprecated, please use ${MODE_ANNOTATION} instead`,
    ...each('spec.clusterIPs', spec.clusterIPs, addressWarnings),
    headless && spec.loadBalancerIP && 'spec.loadBalancerIP is ignored for headless services',
    headless && spec.externalIPs && 'spec.externalIPs is ignored for headless services',
    headless && spec.sessionAffinity !== 'None' && 'spec.SessionAffinity is ignored for headless services',
    ...each('spec.externalIPs', spec.externalIPs, addressWarnings),
    ...addressWarnings('spec.loadBalancerIP', spec.loadBalancerIP ?? ''),
    ...each('spec.loadBalancerSourceRanges', spec.loadBalancerSourceRanges, rangeWarnings),
    isExternalName(spec) &&
      spec.externalIPs &&
      'spec.externalIPs is ignored when spec.type is "ExternalName"',
    !isExternalName(spec) &&
      spec.externalName &&
      'spec.externalName is ignored when spec.type is not "ExternalName"',
  ].flatMap((warning) => warning || [])
}

export const statusWarnings = ({ loadBalancer }: ServiceStatus): readonly string[] =>
  each(
    'status.loadBalancer.ingress',
    loadBalancer?.ingress?.map(({ ip = '' }) => ip),
    addressWarnings,
  )
