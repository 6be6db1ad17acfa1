import { configMapRules } from './config-map.js'
import { definitionRules } from './custom-resource-definition.js'
import { eventView } from './event-view.js'
import { namespaceRules } from './namespace.js'
import type { KindRules } from './rules.js'
import { secretRules } from './secret.js'

/** The built-in kinds that have rules of their own, by `apiVersion/Kind`. These override their traits. */
export const kindRules: ReadonlyMap<string, KindRules> = new Map<string, KindRules>([
  ['apiextensions.k8s.io/v1/CustomResourceDefinition', definitionRules],
  ['events.k8s.io/v1/Event', { storage: 'events', view: eventView }],
  ['v1/ConfigMap', configMapRules],
  ['v1/Namespace', namespaceRules],
  ['v1/Secret', secretRules],
])
