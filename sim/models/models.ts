import { nodeLifecycleController } from '../../core/controllers/node-lifecycle/controller.js'
import { podCidrController } from '../../core/controllers/pod-cidrs/controller.js'
import type { Controller } from '../../core/programs/controller.js'
import { roleAggregator } from './access/role-aggregation.js'
import { tokenController } from './access/token-secrets.js'
import { garbageCollector } from './garbage-collector.js'
import type { BadImages } from './pods/crashing.js'
import { kubelet } from './pods/kubelet.js'
import { namespaceController } from './namespaces.js'
import { lostNodeController } from './pods/lost-nodes.js'
import { podRunner } from './pods/pod-runner.js'
import { scheduler } from './pods/scheduler.js'
import { deploymentController } from './workloads/deployment/controller.js'
import { replicaSetController } from './workloads/replica-set.js'
import { statefulSetController } from './workloads/stateful-set/controller.js'

/** The models of Kubernetes' own controllers that run in every cluster, or in every one with the default roles. */
export const modelsFor = (hasRoles: boolean = false): readonly Controller[] => [
  garbageCollector,
  namespaceController,
  ...(hasRoles ? [roleAggregator, tokenController] : []),
]

/** Those that run once a cluster has had a node. */
export const nodeModelsFor = (podRanges: readonly string[], badImages: BadImages): readonly Controller[] => [
  kubelet,
  nodeLifecycleController(),
  podCidrController({ ranges: podRanges }),
  deploymentController,
  replicaSetController,
  statefulSetController,
  scheduler,
  podRunner(badImages),
  lostNodeController,
]
