import { configMapRules } from './config-map.js'
import { definitionRules } from './custom-resource-definition.js'
import { coreEventRules, eventRules } from './events/rules.js'
import { leaseRules } from './lease.js'
import { namespaceRules } from './namespace.js'
import { nodeRules } from './node.js'
import type { KindRules } from './rules.js'
import { secretRules } from './secret.js'
import { serviceAccountRules } from './service-account.js'
import { serviceRules } from './service/rules.js'

/** The built-in kinds that have rules of their own, by `apiVersion/Kind`. These override their traits. */
export const kindRules: ReadonlyMap<string, KindRules> = new Map<string, KindRules>([
  ['apiextensions.k8s.io/v1/CustomResourceDefinition', definitionRules],
  ['coordination.k8s.io/v1/Lease', leaseRules],
  ['events.k8s.io/v1/Event', eventRules],
  ['v1/ConfigMap', configMapRules],
  ['v1/Event', coreEventRules],
  ['v1/Namespace', namespaceRules],
  ['v1/Node', nodeRules],
  ['v1/Secret', secretRules],
  ['v1/Service', serviceRules],
  ['v1/ServiceAccount', serviceAccountRules],
])
