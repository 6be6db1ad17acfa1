import { valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { ApiResponse, ResourceRequest } from '../../../../core/programs/wire.js'
import { definitionOf, version } from '../crd/cases.js'
import { expressions, fields } from './expressions.js'

interface Server {
  send(request: ResourceRequest): Promise<ApiResponse>
  install(definition: KubeObject): Promise<unknown>
}

/** A CRD with this expression is refused. Or else: the estimate of its cost, and its value or its failure. */
export type Answer = 'refused' | { cost: number | 'beyond measure'; result?: string }

const COST_LIMIT = 10_000_000
const properties = Object.fromEntries(Object.entries(fields).map(([name, [schema]]) => [name, schema]))
const self = Object.fromEntries(Object.entries(fields).map(([name, [, value]]) => [name, value]))

function definitionWith(rules: object[], maxItems: number) {
  const items = { type: 'object', properties, 'x-kubernetes-validations': rules }
  return definitionOf([version({ type: 'object', properties: { spec: { type: 'array', maxItems, items } } })])
}

async function causesOf(server: Server, body: { apiVersion: string; kind: string }) {
  const answer = await server.send({
    apiVersion: body.apiVersion,
    kind: body.kind,
    verb: 'create',
    dryRun: true,
    body,
  })
  return (valueAt(answer.body, 'details', 'causes') ?? []) as { field: string; message: string }[]
}

/** What a server objects to each expression, if it may be evaluated so many times. */
async function objections(
  server: Server,
  asked: readonly string[],
  times: number,
): Promise<Map<string, string>> {
  const causes = await causesOf(
    server,
    definitionWith(
      asked.map((each) => ({ rule: `[${each}].size() == 0` })),
      times,
    ),
  )
  return new Map(
    causes.flatMap(({ field, message }) => {
      const expression = asked[Number(/validations\[(\d+)\]/.exec(field)?.[1])]
      return expression && !message.includes('contributed') ? [[expression, message] as const] : []
    }),
  )
}

/** A refusal tells by what factor a rule is too costly, so a rule that is repeated enough reveals its estimate. */
async function estimates(server: Server, asked: readonly string[]): Promise<Map<string, number>> {
  const costs = new Map<string, number>()
  for (let times = 1; times <= COST_LIMIT; times *= 10) {
    for (const [expression, objection] of await objections(server, asked, times)) {
      const factor = /factor of ([\d.]+)x/.exec(objection)?.[1]
      if (factor) costs.set(expression, Math.round((Number(factor) * COST_LIMIT) / times))
    }
  }
  return costs
}

/** A rule can only be false or fail, so its message carries the value. */
async function results(server: Server, asked: readonly string[]): Promise<Map<string, string>> {
  const rules = asked.map((expression, index) => ({
    rule: `[${expression}].size() == 0`,
    message: `#${index}#`,
    messageExpression: `'#${index}#%s'.format([dyn([${expression}])])`,
  }))
  await server.install(definitionWith(rules, 1))
  const body = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: [self] }
  return new Map(
    (await causesOf(server, body)).map(({ message }) => {
      const [, failure, index, value] =
        /^Invalid value: (?:"object": )?(.*?)#(\d+)#(.*)$/s.exec(message) ?? []
      return [asked[Number(index)]!, failure || value || 'a value without text']
    }),
  )
}

export async function ask(server: Server): Promise<Record<string, Answer>> {
  const refused = await objections(server, expressions, 0)
  const accepted = expressions.filter((expression) => !refused.has(expression))
  const costs = await estimates(server, accepted)
  const found = await results(
    server,
    accepted.filter((expression) => costs.get(expression)! < COST_LIMIT),
  )
  const answerTo = (expression: string): Answer =>
    refused.has(expression)
      ? 'refused'
      : { cost: costs.get(expression) ?? 'beyond measure', result: found.get(expression) }
  return Object.fromEntries(expressions.map((expression) => [expression, answerTo(expression)]))
}
