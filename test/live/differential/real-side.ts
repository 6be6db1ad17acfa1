import { setTimeout as sleep } from 'node:timers/promises'
import { impersonationHeaders } from '../../../adapters/kubernetes/access/impersonation.js'
import { valueAt } from '../../../core/objects/json/fields.js'
import type { Kind, KubeObject } from '../../../core/objects/object.js'
import { type ApiResponse, type ResourceRequest, noAnswer } from '../../../core/programs/wire.js'
import type { Identity } from '../../../sim/apiserver/contract/identity.js'
import { builtInKinds } from '../../../sim/apiserver/schema/built-in.js'
import type { Side } from '../../sim/apiserver/recorded/play.js'
import type { SentRequest } from '../../sim/apiserver/recorded/sequence.js'
import { untilServed } from '../servers/custom-kinds.js'
import type { RawClient } from '../servers/http-client.js'

const METHODS = {
  get: 'GET',
  list: 'GET',
  create: 'POST',
  update: 'PUT',
  patch: 'PATCH',
  delete: 'DELETE',
  deleteCollection: 'DELETE',
}
const PATCH_TYPES = {
  json: 'application/json-patch+json',
  merge: 'application/merge-patch+json',
  strategic: 'application/strategic-merge-patch+json',
  apply: 'application/apply-patch+yaml',
}
const PARAMETERS =
  'fieldManager force fieldValidation limit continue resourceVersion resourceVersionMatch labelSelector fieldSelector'.split(
    ' ',
  )
/** For this long after a CRD is established, a server delays every create of its kind by 2 s. */
const SETTLING_MS = 5000

/** A server ignores the query of a delete that has a body. */
const bodyOf = ({ verb, body, dryRun }: ResourceRequest): unknown =>
  verb.startsWith('delete') && dryRun && body ? { ...body, dryRun: ['All'] } : body

const impersonating = ({ username, uid, groups, extra }: Identity) =>
  impersonationHeaders({
    impersonateUser: username,
    impersonateUid: uid,
    impersonateGroups: groups,
    impersonateExtra: extra,
  })

export interface RealSide extends Omit<Side, 'history'> {
  history(request: Parameters<Side['history']>[0], seconds: number): Promise<unknown[]>
  install(definition: KubeObject): Promise<void>
}

export function realSide(client: RawClient): RealSide {
  const keyOf = ({ apiVersion, kind }: Kind) => `${apiVersion}/${kind}`
  const kinds = new Map<string, { plural: string; namespaced: boolean }>(
    builtInKinds.map((kind) => [keyOf(kind), kind]),
  )
  const installations = new Map<string, Promise<void>>()

  function servedAs(kind: Kind) {
    const served = kinds.get(keyOf(kind))
    if (!served) throw new Error(`${keyOf(kind)} is neither built in nor among the sequence's definitions`)
    return served
  }

  function pathOf(request: Omit<ResourceRequest, 'verb'>, extra = {}): string {
    const { apiVersion, namespace, name, subresource, dryRun } = request
    const { plural, namespaced } = servedAs(request)
    const query = new URLSearchParams({ ...extra, ...(dryRun && { dryRun: 'All' }) })
    for (const key of PARAMETERS) if (request[key] !== undefined) query.set(key, String(request[key]))
    const segments = [
      ...(namespaced && namespace ? ['namespaces', namespace] : []),
      plural,
      name,
      subresource,
    ]
    const path = segments.flatMap((segment) => (segment ? [encodeURIComponent(segment)] : [])).join('/')
    return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/${path}?${query}`
  }

  async function send(request: SentRequest): Promise<ApiResponse> {
    const path = pathOf(
      request.verb === 'create' && !request.subresource ? { ...request, name: undefined } : request,
    )
    const options = {
      body: JSON.stringify(bodyOf(request)),
      headers: request.as && impersonating(request.as),
      contentType: request.patchType && PATCH_TYPES[request.patchType],
    }
    try {
      const { status, body, warnings } = await client.request(METHODS[request.verb], path, options)
      const texts = warnings.map((header) => JSON.parse(header.slice('299 - '.length)))
      return { status, body, ...(texts.length > 0 && { warnings: texts }) }
    } catch (error) {
      return noAnswer(String(error))
    }
  }

  async function install(body: KubeObject): Promise<void> {
    const answer = await send({ verb: 'create', apiVersion: body.apiVersion, kind: body.kind, body })
    if (answer.status !== 201) throw new Error(`a definition was refused: ${JSON.stringify(answer)}`)
    const { group, scope, names, versions } = valueAt(body, 'spec') as never as Record<string, never>
    for (const { name } of versions as { name: string }[]) {
      kinds.set(`${group}/${name}/${names['kind']}`, {
        plural: names['plural'],
        namespaced: scope === 'Namespaced',
      })
    }
    await untilServed(client, [body])
    await sleep(SETTLING_MS)
  }

  return {
    send,
    isNamespaced: (kind) => servedAs(kind).namespaced,
    install(definition) {
      const { name } = definition.metadata
      if (!installations.has(name)) installations.set(name, install(definition))
      return installations.get(name)!
    },
    async history(request, seconds) {
      const events: unknown[] = []
      for await (const event of client.stream(pathOf(request, { watch: 1, timeoutSeconds: seconds })))
        events.push(event)
      return events
    },
  }
}
