import type { Controller } from '../../../core/programs/controller.js'
import { deploymentController } from './deployment/controller.js'
import { lostNodeController } from './lost-nodes.js'
import { podRunner } from './pod-runner.js'
import { replicaSetController } from './replica-set.js'
import { scheduler } from './scheduler.js'
import { statefulSetController } from './stateful-set/controller.js'

/** The models that turn workloads into running pods. */
export const workloadModels: readonly Controller[] = [
  deploymentController,
  replicaSetController,
  statefulSetController,
  scheduler,
  podRunner,
  lostNodeController,
]
