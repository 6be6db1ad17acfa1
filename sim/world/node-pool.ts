import type { Controller } from '../../core/programs/controller.js'
import type { Host } from '../../core/runtime/host.js'
import type { ApiRequest } from '../../core/programs/wire.js'
import type { Fuse } from '../faults/fault.js'
import { podCrasher } from '../models/pods/pod-runner.js'
import { registration, type Rest } from '../models/pods/kubelet.js'
import { MODEL_NAMES, type ModelName } from '../models/models.js'
import { nodeModelsFor, optionalModelsFor } from '../models/workload-models.js'
import type { ClusterSpec } from './stage.js'

const DEFAULT_PODS_PER_NODE = 110
const DEFAULT_POD_CIDR = '10.244.0.0/16'

/** Dual stack is a list, or two ranges with a comma between them as in Kubernetes' flags. */
export const podRangesOf = (podCIDR: string | readonly string[]): readonly string[] =>
  typeof podCIDR === 'string' ? podCIDR.split(',').map((range) => range.trim()) : podCIDR

/** One cluster's settings for nodes and optional models, and the models that run there because of them. */
export class NodePool {
  private podsPerNode = DEFAULT_PODS_PER_NODE
  private ranges = podRangesOf(DEFAULT_POD_CIDR)
  private models: Host | undefined
  private names: readonly ModelName[] = []
  private optionalModels: Host | undefined
  private readonly badImages = new Map<string, Fuse>()
  private crasher: Host | undefined

  constructor(
    private readonly launch: (models: readonly Controller[]) => Host,
    private readonly rest: Rest | undefined,
  ) {}

  /** A cluster that joins again keeps the settings that it does not name. */
  configure({
    podsPerNode = this.podsPerNode,
    podCIDR = this.ranges,
    models = this.names,
  }: ClusterSpec): void {
    const [ranges, names] = [this.ranges.join(), this.names.join()]
    this.podsPerNode = podsPerNode
    this.ranges = podRangesOf(podCIDR)
    this.names = MODEL_NAMES.filter((name) => models.includes(name))
    if (names !== this.names.join()) {
      this.optionalModels?.kill()
      this.optionalModels = this.launch(optionalModelsFor(this.names, this.badImages))
    } else if (ranges === this.ranges.join()) return
    if (!this.models) return
    this.models.kill()
    this.models = undefined
    this.startModels()
  }

  registration(name: string, nowMs: number): ApiRequest {
    return registration(name, this.podsPerNode, nowMs)
  }

  failPods(image: string): Fuse {
    const fuse = this.badImages.get(image) ?? { fired: false }
    this.badImages.set(image, fuse)
    this.crasher?.kill()
    this.crasher = this.launch([podCrasher(this.badImages)])
    return fuse
  }

  startModels(): void {
    this.models ??= this.launch(
      nodeModelsFor(this.ranges, this.badImages, this.names.includes('volumes'), this.rest),
    )
  }
}
