import { definitionCases, definitionOf, updateCase, valueCases, version } from './cases.js'
import { valueAt } from '../../../../core/objects/json/fields.js'
import type { ApiResponse, ResourceRequest } from '../../../../core/programs/wire.js'

export type Send = (request: ResourceRequest) => Promise<ApiResponse>

const DEFINITIONS = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }
const WIDGETS = { apiVersion: 'example.com/v1', kind: 'Widget' }
const name = 'widgets.example.com'

/** Causes are sorted, since a real server reports them in the order of Go's maps. */
function answerOf({ status, body }: ApiResponse, withMessages: boolean, ...paths: string[]) {
  if (status < 300)
    return Object.fromEntries(paths.map((path) => [path, valueAt(body, ...path.split('.')) ?? null]))
  const causes = (valueAt(body, 'details', 'causes') ?? []) as Record<string, string>[]
  return [status, ...causes.map((x) => `${x.field} ${x.reason}${withMessages ? ` ${x.message}` : ''}`).sort()]
}

/** Plays every case against a fresh server. `settle` waits until a changed definition is served. */
export async function play(send: Send, settle: () => Promise<unknown>) {
  const answers: Record<string, unknown> = {}
  const install = async (served: object) => {
    const body = definitionOf([served])
    const { status, body: answer } = await send({
      ...DEFINITIONS,
      verb: 'patch',
      patchType: 'apply',
      fieldManager: 'test',
      name,
      body,
    })
    if (status >= 300) throw new Error(JSON.stringify(answer))
    await settle()
  }
  const create = (fields: object, dryRun: boolean) =>
    send({ ...WIDGETS, verb: 'create', dryRun, body: { ...WIDGETS, metadata: { name: 'a' }, ...fields } })

  for (const [title, body] of Object.entries(definitionCases)) {
    const response = await send({ ...DEFINITIONS, verb: 'create', dryRun: true, body })
    answers[`definition: ${title}`] = answerOf(
      response,
      false,
      'spec.names',
      'spec.conversion',
      'status.storedVersions',
    )
  }

  const cases = Object.entries(valueCases).map(([title, [schema, ...values]]) => ({
    key: title.replaceAll(' ', '_'),
    schema,
    values,
  }))
  const hasRules = ({ schema }: (typeof cases)[number]) => 'x-kubernetes-validations' in schema
  for (const group of [cases.filter((entry) => !hasRules(entry)), cases.filter(hasRules)]) {
    await install(
      version({
        type: 'object',
        properties: Object.fromEntries(group.map(({ key, schema }) => [key, schema])),
      }),
    )
    for (const { key, values } of group) {
      for (const value of values) {
        answers[`value: ${key} ${JSON.stringify(value)}`] = answerOf(
          await create({ [key]: value }, true),
          true,
          key,
        )
      }
    }
  }

  await install(updateCase.loose)
  await create(updateCase.stored, false)
  await install(updateCase.strict)
  answers['read under a newer schema'] = answerOf(
    await send({ ...WIDGETS, verb: 'get', name: 'a' }),
    true,
    'added',
    'status',
  )
  for (const [body, subresource] of updateCase.patches) {
    const response = await send({
      ...WIDGETS,
      verb: 'patch',
      patchType: 'merge',
      name: 'a',
      dryRun: true,
      body,
      subresource,
    })
    answers[`update: ${subresource ?? 'main'} ${JSON.stringify(body)}`] = answerOf(
      response,
      true,
      'metadata.generation',
      'metadata.labels',
      'status',
      'extra',
    )
  }

  const rival = {
    ...definitionOf([version()], { names: { plural: 'rivals', kind: 'Widget' } }),
    metadata: { name: 'rivals.example.com' },
  }
  await send({ ...DEFINITIONS, verb: 'create', body: rival })
  await settle()
  for (const stored of [name, rival.metadata.name]) {
    const { body } = await send({ ...DEFINITIONS, verb: 'get', name: stored })
    answers[`status: ${stored}`] = JSON.parse(
      JSON.stringify(valueAt(body, 'status'), (key, value) =>
        key === 'lastTransitionTime' ? undefined : value,
      ),
    )
  }
  for (const spec of [
    { scope: 'Namespaced' },
    { names: { kind: 'Other' } },
    { versions: [version(undefined, { name: 'v2' })] },
  ]) {
    const response = await send({
      ...DEFINITIONS,
      verb: 'patch',
      patchType: 'merge',
      name,
      dryRun: true,
      body: { spec },
    })
    answers[`redefinition: ${Object.keys(spec).join()}`] = answerOf(response, false)
  }
  return answers
}
