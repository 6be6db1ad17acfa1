import type { Controller } from '../../core/runtime/controller.js'
import { garbageCollector } from './garbage-collector.js'
import { namespaceController } from './namespaces.js'

/** The models of Kubernetes' own controllers that run in a cluster. */
export const modelsFor = (): readonly Controller[] => [garbageCollector, namespaceController]
