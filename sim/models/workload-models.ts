import { nodeLifecycleController } from '../../core/controllers/node-lifecycle/controller.js'
import { podCidrController } from '../../core/controllers/pod-cidrs/controller.js'
import type { Controller } from '../../core/programs/controller.js'
import type { ModelName } from './models.js'
import type { BadImages } from './pods/crashing.js'
import { kubelet, type Rest, sparingTheResting } from './pods/kubelet.js'
import { lostNodeController } from './pods/lost-nodes.js'
import { podRunner } from './pods/pod-runner.js'
import { scheduler } from './pods/scheduler.js'
import { claimBinder } from './volumes/binder.js'
import { claimProtector, ephemeralClaimMaker } from './volumes/pod-claims.js'
import { volumeReclaimer } from './volumes/reclaimer.js'
import { needsOf } from './volumes/scheduling.js'
import { cronJobController } from './workloads/cron-job/controller.js'
import { daemonSetController } from './workloads/daemon-set/controller.js'
import { deploymentController } from './workloads/deployment/controller.js'
import { jobExpirer, orphanReleaser } from './workloads/job/cleanup.js'
import { jobController } from './workloads/job/controller.js'
import { podEnder } from './workloads/job/pod-endings.js'
import { replicaSetController } from './workloads/replica-set.js'
import { statefulSetController } from './workloads/stateful-set/controller.js'

/** The models that a cluster asks for by name. They run with or without nodes. */
export function optionalModelsFor(names: readonly ModelName[], badImages: BadImages): readonly Controller[] {
  const models = {
    jobs: [jobController, orphanReleaser, jobExpirer, podEnder(badImages)],
    cronJobs: [cronJobController],
    daemonSets: [daemonSetController],
    volumes: [claimBinder, volumeReclaimer, claimProtector, ephemeralClaimMaker],
  }
  return names.flatMap((name) => models[name])
}

/** Those that run once a cluster has had a node. Some hold what their watches told them, so each host needs new ones. */
export const nodeModelsFor = (
  podRanges: readonly string[],
  badImages: BadImages,
  hasVolumes: boolean,
  rest: Rest | undefined,
): readonly Controller[] => [
  kubelet(rest),
  sparingTheResting(nodeLifecycleController(), rest),
  podCidrController({ ranges: podRanges }),
  deploymentController,
  replicaSetController(),
  statefulSetController(hasVolumes),
  scheduler(hasVolumes ? needsOf : undefined),
  podRunner(badImages),
  lostNodeController,
]
