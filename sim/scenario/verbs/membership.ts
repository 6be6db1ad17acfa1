import { nonEmptyText } from '../../../core/objects/codecs.js'
import type { Labels } from '../../../core/objects/object.js'
import type { ClusterSpec } from '../../world/stage.js'
import { clusterLabels, clusterSpec } from '../format/values.js'
import { installOwnCrds } from './own-crds.js'
import type { Verb } from './verb.js'

export const join: Verb<ClusterSpec, 'optional'> = {
  value: clusterSpec,
  options: ['optional'],
  summary: ({ name }) => name,
  admit: ({ name }, roster) => roster.join(name),
  *play(cluster, context) {
    context.stage.join(cluster)
    return yield* installOwnCrds(context, cluster.name)
  },
}

export const leave: Verb<string, 'optional'> = {
  value: nonEmptyText,
  options: ['optional'],
  summary: (name) => name,
  admit: (name, roster) => roster.leave(name),
  *play(name, { stage }) {
    stage.leave(name)
    return undefined
  },
}

export const relabel: Verb<Labels, 'optional'> = {
  value: clusterLabels,
  options: ['optional'],
  summary: (labels) =>
    Object.entries(labels)
      .map((entry) => entry.join('='))
      .join(',') || 'with no labels',
  admit: (_, roster, cluster) => roster.requirePresent(cluster),
  *play(labels, { stage, cluster }) {
    stage.relabel(cluster, labels)
    return undefined
  },
}
