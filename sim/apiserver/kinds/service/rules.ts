import { copyOf } from '../../fields/shallow-copy.js'
import { extended } from '../../../../core/objects/json/fields.js'
import type { Fields } from '../../../../core/objects/json/fields.js'
import { type FieldError, NO_ERRORS } from '../../contract/field-error.js'
import { definition } from '../../schema/built-in.js'
import { decodeTyped } from '../../schema/decode.js'
import { fieldsAt } from '../generic/hooks.js'
import type { Draft, KindRules, Write } from '../../contract/kind-rules.js'
import { dropLeftovers, keepAllocated } from './carry-over.js'
import { allocateClusterIP } from './cluster-ip.js'
import { defaultService } from './defaults.js'
import { chooseFamilies } from './families.js'
import { allocateNodePorts } from './node-ports.js'
import { createPools, followService } from './pools.js'
import { type ServiceSpec, type ServiceStatus, isExternalName, isLoadBalancer, specOf } from './spec.js'
import { checkService } from './validate.js'
import { serviceWarnings, statusWarnings } from './warnings.js'
import { Findings, checkedBy } from '../generic/findings.js'

/** A copy in the server's order of keys and without undefined values. */
const rewritten = (spec: ServiceSpec): ServiceSpec =>
  decodeTyped(definition('io.k8s.api.core.v1.ServiceSpec'), spec).value as ServiceSpec

/** Each step runs only if those before it found nothing wrong. */
function assign(found: Findings, name: string, spec: ServiceSpec, write: Write): void {
  const old = write.old && specOf(write.old)
  if (old) keepAllocated(spec, old)
  else if (spec.clusterIP) spec.clusterIPs ??= [spec.clusterIP]
  chooseFamilies(found, spec, old, write.context.state(createPools).range.family)
  const needsAddress = !isExternalName(spec) && (!old || isExternalName(old))
  if (found.errors.length === 0 && needsAddress) found.add(allocateClusterIP(name, spec, write))
  if (found.errors.length === 0) found.add(allocateNodePorts(spec, old, write))
}

function allocate(draft: Draft, write: Write): readonly FieldError[] {
  if (write.subresource) return NO_ERRORS
  const sent = specOf(draft)
  const spec = extended(sent, { ports: sent.ports?.map(copyOf) })
  const old = write.old && specOf(write.old)
  const found = new Findings()
  assign(found, draft.metadata.name ?? '', spec, write)
  if (old) dropLeftovers(spec, old)
  if (old && !isLoadBalancer(spec)) draft.status = { ...(draft.status as Fields), loadBalancer: {} }
  draft.spec = rewritten(spec)
  return found.errors
}

export const serviceRules: KindRules = {
  selectableFields: fieldsAt('spec.clusterIP', 'spec.type'),
  defaults: defaultService,
  allocate,
  shown(service) {
    if (!isExternalName(specOf(service))) return service
    const { internalTrafficPolicy, ...spec } = specOf(service)
    return internalTrafficPolicy ? Object.freeze({ ...service, spec: Object.freeze(spec) }) : service
  },
  validate: checkedBy(checkService),
  warnings: (service, { subresource }) =>
    subresource ? statusWarnings(service.status as ServiceStatus) : serviceWarnings(service),
  stored: followService,
}
