import { named, placement, world } from './world.js'

const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' }
const AUTOSCALER = { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' }

export const web = (replicas?: number, image = 'web:1') => ({
  ...named(DEPLOYMENT, 'web'),
  spec: {
    replicas,
    selector: { matchLabels: { app: 'web' } },
    template: { metadata: { labels: { app: 'web' } }, spec: { containers: [{ name: 'web', image }] } },
  },
})
export const autoscaler = (minReplicas: number, maxReplicas: number) => ({
  ...named(AUTOSCALER, 'web'),
  spec: { minReplicas, maxReplicas, scaleTargetRef: { ...DEPLOYMENT, name: 'web' } },
})
export const placed = (replicas: object, spec = {}) =>
  placement({ resourceSelectors: [DEPLOYMENT, AUTOSCALER], replicas, ...spec })

/** A world whose members refuse a Deployment with more replicas than their entry in `limits`. */
export function limitedWorld(members: (string | object)[] = ['eu', 'us']) {
  const made = world(['hub', ...members] as string[])
  const { fleet, faults } = made
  const names = members.map((each) => each['name'] ?? each)
  const limits: Record<string, number> = {}
  faults.refuse = (request, cluster) =>
    request.kind === 'Deployment' &&
    request.verb === 'patch' &&
    (request['body'].spec?.replicas ?? 0) > (limits[cluster] ?? Infinity) &&
    403
  const read = (object, field) => names.map((cluster) => fleet.get(object, { cluster })?.spec?.[field])
  return {
    ...made,
    limits,
    counts: () => read(web(), 'replicas'),
    maxima: () => read(autoscaler(1, 1), 'maxReplicas'),
    scale: (replicas: number, options = {}) =>
      fleet.patch({ ...named(DEPLOYMENT, 'web'), spec: { replicas } }, options),
  }
}
