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
import { validateStatus } from './validate-exposure.js'
import { validateService } from './validate.js'
import { serviceWarnings, statusWarnings } from './warnings.js'

/** A copy in the server's order of keys and without undefined values. */
const rewritten = (spec: ServiceSpec): ServiceSpec =>
  decodeTyped(definition('io.k8s.api.core.v1.ServiceSpec'), spec).value as ServiceSpec

function assign(
  name: string,
  spec: ServiceSpec,
  old: ServiceSpec | undefined,
  write: Write,
): readonly FieldError[] {
  if (old) keepAllocated(spec, old)
  else if (spec.clusterIP) spec.clusterIPs ??= [spec.clusterIP]
  let errors = chooseFamilies(spec, old, write.context.state(createPools).range.family)
  const needsAddress = !isExternalName(spec) && (!old || isExternalName(old))
  if (errors.length === 0 && needsAddress) errors = allocateClusterIP(name, spec, write)
  return errors.length > 0 ? errors : allocateNodePorts(spec, old, write)
}

function allocate(draft: Draft, write: Write): readonly FieldError[] {
  if (write.subresource) return NO_ERRORS
  const sent = specOf(draft)
  const spec = { ...sent, ports: sent.ports?.map((port) => ({ ...port })) }
  const old = write.old && specOf(write.old)
  const errors = assign(draft.metadata.name ?? '', spec, old, write)
  if (old) dropLeftovers(spec, old)
  if (old && !isLoadBalancer(spec)) draft.status = { ...(draft.status as Fields), loadBalancer: {} }
  draft.spec = rewritten(spec)
  return errors
}

export const serviceRules: KindRules = {
  selectableFields: fieldsAt('spec.clusterIP', 'spec.type'),
  defaults: defaultService,
  allocate,
  shown(service) {
    const { internalTrafficPolicy, ...spec } = specOf(service)
    return internalTrafficPolicy && isExternalName(spec)
      ? Object.freeze({ ...service, spec: Object.freeze(spec) })
      : service
  },
  validate: (service, { old, subresource }) =>
    subresource
      ? validateStatus(service.status as ServiceStatus, specOf(service))
      : validateService(service, old),
  warnings: (service, { subresource }) =>
    subresource ? statusWarnings(service.status as ServiceStatus) : serviceWarnings(service),
  stored: followService,
}
