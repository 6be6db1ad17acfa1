import { expect } from 'vitest'

/** Sends text, and gives the status and the text of the answer: no JSON parser can hide a rounding. */
export type Send = (method: string, path: string, body?: string, headers?: object) => Promise<string>

const [ID, NEIGHBOUR, MAX, MIN] = [
  '1234567890123456789',
  '1234567890123456788',
  '9223372036854775807',
  '-9223372036854775808',
]
const BEYOND = '9223372036854775808'
const integer = (more = '') => `{"type":"integer"${more && `,${more}`}}`
const SCHEMAS = {
  plain: integer(),
  int32: integer('"format":"int32"'),
  number: '{"type":"number"}',
  text: '{"type":"string"}',
  either: '{"x-kubernetes-int-or-string":true}',
  most: integer(`"maximum":${ID}`),
  least: integer(`"minimum":${ID}`),
  overflowing: integer(`"maximum":${MAX}`),
  fractional: integer('"minimum":1.5'),
  tens: integer('"multipleOf":10'),
  listed: integer(`"enum":[${ID}]`),
  defaulted: `{"type":"object","properties":{"id":${integer(`"default":${ID}`)}}}`,
  set: `{"type":"array","x-kubernetes-list-type":"set","items":${integer()}}`,
  keyed: `{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["id"],"items":{"type":"object","required":["id"],"properties":{"id":${integer()}}}}`,
}
const CRD = `{"metadata":{"name":"counts.example.com"},"spec":{"group":"example.com","scope":"Cluster",
  "names":{"plural":"counts","kind":"Count"},"versions":[{"name":"v1","served":true,"storage":true,
  "selectableFields":[{"jsonPath":".plain"}],
  "additionalPrinterColumns":[${['integer', 'number', 'string'].map((type) => `{"name":"${type}","type":"${type}","jsonPath":".plain"}`)}],
  "schema":{"openAPIV3Schema":{"type":"object","properties":{${Object.entries(SCHEMAS).map(([key, schema]) => `"${key}":${schema}`)}}}}}]}}`

/** A field, the value sent, and the value stored or the refusal. */
const CUSTOM: [keyof typeof SCHEMAS, string, (string | RegExp)?][] = [
  ['plain', MAX],
  ['plain', MIN],
  ['plain', BEYOND, /^422 .*must be of type integer/],
  ['plain', '-9223372036854775809', /^422 .*must be of type integer/],
  ['int32', ID],
  ['number', ID],
  ['number', '18446744073709551615', '18446744073709552000'],
  ['text', ID, /^422 .*must be of type string: \\"integer/],
  ['either', ID],
  ['most', '1234567890123456768'],
  ['most', ID, /^422 .*: 1234567890123456789: .* less than or equal to 1234567890123456768/],
  ['least', '1234567890123456768'],
  ['least', '1234567890123456767', /^422 /],
  ...(process.arch === 'x64' ? [['overflowing', '1', /^422 .*equal to -9223372036854775808/]] : []),
  ['fractional', '1'],
  ['tens', '1234567890123456780'],
  ['tens', '1234567890123456800'],
  ['tens', ID, /^422 .*multiple of 10/],
  ['listed', ID],
  ['listed', NEIGHBOUR, /^422 .*Unsupported value: 1234567890123456788/],
  ['defaulted', '{}', `{"id":${ID}}`],
  ['set', `[${ID},${NEIGHBOUR}]`],
  ['set', `[${ID},${ID}]`, /^422 .*Duplicate value: 1234567890123456789/],
  ['keyed', `[{"id":${ID}},{"id":${NEIGHBOUR}}]`],
  ['keyed', `[{"id":${ID}},{"id":${ID}}]`, /^422 .*Duplicate value/],
]

const COUNTS = '/apis/example.com/v1/counts'
const JOBS = '/apis/batch/v1/namespaces/default/jobs'
const count = (fields: string) =>
  `{"apiVersion":"example.com/v1","kind":"Count","metadata":{"name":"a"},${fields}}`
const job = (
  fields: string,
) => `{"metadata":{"name":"a"},"spec":{${fields},"template":{"spec":{"restartPolicy":"Never",
  "containers":[{"name":"a","image":"a","resources":{"limits":{"memory":${ID}}}}]}}}}`

/** What both `serve` and a real server must answer. */
export async function expectIntegerAnswers(send: Send) {
  const patch = (path: string, type: string, body: string) =>
    send('PATCH', path, body, { 'content-type': `application/${type}` })
  expect(await send('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', CRD)).toContain(
    '"maximum":1234567890123456800',
  )
  await expect.poll(() => send('GET', COUNTS), { timeout: 20_000 }).toMatch(/^200/)
  for (const [field, sent, stored = sent] of CUSTOM) {
    const answer = await send('POST', `${COUNTS}?dryRun=All`, count(`"${field}":${sent}`))
    expect(answer, `${field} ${sent}`).toMatch(typeof stored === 'string' ? `"${field}":${stored}` : stored)
  }

  const applyAs = (manager: string, fields: string) =>
    patch(`${COUNTS}/a?fieldManager=${manager}`, 'apply-patch+yaml', count(fields))
  expect(await applyAs('first', `"plain": 0x112210F47DE98115,"keyed":[{"id":${ID}}]`)).toContain(
    `"k:{\\"id\\":${ID}}"`,
  )
  expect(await applyAs('second', `"plain":${NEIGHBOUR}`)).toMatch(/^409/)
  expect(await applyAs('second', `"plain":${ID}`)).toMatch(/^200/)
  expect(await send('GET', `${COUNTS}?fieldSelector=plain=${NEIGHBOUR}`)).toContain('"items":[]')
  expect(await send('GET', `${COUNTS}?fieldSelector=plain=${ID}`)).toContain(`"plain":${ID}`)
  expect(await send('GET', `${COUNTS}?watch=1&timeoutSeconds=1`)).toContain(`"plain":${ID}`)
  expect(
    await send('GET', COUNTS, undefined, { accept: 'application/json;as=Table;v=v1;g=meta.k8s.io' }),
  ).toContain(`"cells":["a",${ID},1234567890123456800,"${ID}"]`)
  const copyIf = (value: string) =>
    patch(
      `${COUNTS}/a`,
      'json-patch+json',
      `[{"op":"test","path":"/plain","value":${value}},{"op":"copy","from":"/plain","path":"/number"}]`,
    )
  expect(await copyIf(NEIGHBOUR)).toMatch(/^422/)
  expect(await copyIf(ID)).toContain(`"number":${ID}`)
  expect(await patch(`${COUNTS}/a`, 'merge-patch+json', `{"plain":${NEIGHBOUR}}`)).toContain(
    `"plain":${NEIGHBOUR}`,
  )

  const deadline = (value: string) => `"activeDeadlineSeconds":${value}`
  expect(await send('POST', JOBS, job(deadline(BEYOND)))).toMatch(/^400/)
  expect(await send('POST', JOBS, job(`"backoffLimit":${ID}`))).toMatch(/^400/)
  expect(await send('POST', JOBS, job(deadline(MIN)))).toContain(`Invalid value: ${MIN}:`)
  expect(await send('POST', JOBS, job(deadline(MAX)))).toMatch(
    new RegExp(`${deadline(MAX)}.*"memory":"${ID}"`),
  )
  expect(await patch(`${JOBS}/a`, 'strategic-merge-patch+json', `{"spec":{${deadline(ID)}}}`)).toContain(
    deadline(ID),
  )
}

/** A ControllerRevision named `a` whose revision is 2^63 - 1, as a Go client sends it. */
export async function expectProtobufInteger(send: Send) {
  const field = (number: number, ...parts: (string | Buffer)[]) => {
    const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)))
    return Buffer.concat([Buffer.from([number * 8 + 2, bytes.length]), bytes])
  }
  const object = [
    field(1, field(1, 'a')),
    field(2, field(1, `{"id":${ID}}`)),
    Buffer.from('18ffffffffffffffff7f', 'hex'),
  ]
  const body = Buffer.concat([
    Buffer.from('k8s\0'),
    field(1, field(1, 'apps/v1'), field(2, 'ControllerRevision')),
    field(2, ...object),
  ])
  const headers = { 'content-type': 'application/vnd.kubernetes.protobuf' }
  expect(await send('POST', '/apis/apps/v1/namespaces/default/controllerrevisions', body, headers)).toContain(
    `"data":{"id":${ID}},"revision":${MAX}`,
  )
}
