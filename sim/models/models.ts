import type { Controller } from '../../core/programs/controller.js'
import { roleAggregator } from './access/role-aggregation.js'
import { tokenController } from './access/token-secrets.js'
import { garbageCollector } from './garbage-collector.js'
import { namespaceController } from './namespaces.js'

/** The models of Kubernetes' own controllers that run in every cluster, or in every one with the default roles. */
export const modelsFor = (hasRoles: boolean = false): readonly Controller[] => [
  garbageCollector,
  namespaceController,
  ...(hasRoles ? [roleAggregator, tokenController] : []),
]

export const MODEL_NAMES = ['jobs', 'cronJobs', 'daemonSets', 'volumes'] as const
export type ModelName = (typeof MODEL_NAMES)[number]
