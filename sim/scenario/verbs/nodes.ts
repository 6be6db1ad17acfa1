import * as E from 'fp-ts/lib/Either.js'
import { describeUnknown } from '../../../core/objects/text/nearest.js'
import { renderError } from '../../../core/objects/errors/render.js'
import { NODE } from '../../../core/nodes/node.js'
import { nonEmptyText, refined, struct } from '../../../core/objects/codecs.js'
import { isDnsSubdomain } from '../../../core/objects/text/names.js'
import { KUBELET_ANNOTATION } from '../../models/pods/kubelet.js'
import { readCollection, send } from './reads.js'
import type { Verb } from './verb.js'

const nodeName = refined(nonEmptyText, (name) =>
  isDnsSubdomain(name)
    ? undefined
    : "a node's name has up to 253 lower-case letters, digits, dashes and dots",
)

export const addNode: Verb<string, 'optional'> = {
  value: nodeName,
  options: ['optional'],
  summary: String,
  *play(name, context) {
    const { stage, cluster } = context
    const answer = yield* send(context, stage.nodeRegistration(cluster, name))
    if (E.isLeft(answer))
      return { message: renderError(answer.left), subject: { cluster, kind: NODE.kind, name } }
    stage.startNodeModels(cluster)
    return undefined
  },
}

const turning = (state: 'running' | 'stopped'): Verb<string, 'optional'> => ({
  value: nodeName,
  options: ['optional'],
  summary: String,
  *play(name, context) {
    const { stage, cluster } = context
    const body = { metadata: { annotations: { [KUBELET_ANNOTATION]: state } } }
    const answer = yield* send(context, {
      verb: 'patch',
      patchType: 'merge',
      ...NODE,
      name,
      fieldManager: 'kubelet',
      body,
    })
    if (E.isRight(answer)) return void stage.startNodeModels(cluster)
    const nodes = answer.left._tag === 'NotFound' ? yield* readCollection(context, NODE) : answer
    if (E.isLeft(nodes)) return { message: renderError(nodes.left) }
    const names = nodes.right.map(({ metadata }) => metadata.name)
    return {
      message:
        names.length > 0
          ? `in ${cluster}: ${describeUnknown('node', name, names)}`
          : `${cluster} has no nodes, so none named ${JSON.stringify(name)}; is the step's cluster right?`,
    }
  },
})

export const stopNode: Verb<string, 'optional'> = turning('stopped')
export const startNode: Verb<string, 'optional'> = turning('running')

export const failPods: Verb<{ readonly image: string }, 'optional'> = {
  value: struct({ image: nonEmptyText }, {}),
  options: ['optional'],
  summary: ({ image }) => image,
  *play({ image }, { stage, cluster, keepFuse }) {
    const fuse = stage.failPods(cluster, image)
    keepFuse?.(fuse)
    return undefined
  },
}
