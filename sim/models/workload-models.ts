import type { Controller } from '../../core/programs/controller.js'
import { deploymentController } from './workloads/deployment/controller.js'
import { lostNodeController } from './pods/lost-nodes.js'
import { podRunner } from './pods/pod-runner.js'
import { replicaSetController } from './workloads/replica-set.js'
import { scheduler } from './pods/scheduler.js'
import { statefulSetController } from './workloads/stateful-set/controller.js'

/** The models that turn workloads into running pods. */
export const workloadModels: readonly Controller[] = [
  deploymentController,
  replicaSetController,
  statefulSetController,
  scheduler,
  podRunner,
  lostNodeController,
]
