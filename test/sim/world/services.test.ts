import { apply, attempt, call, create, get, now, randomText } from 'fleetwright'
import { fuzz } from 'fleetwright/fuzz'
import { runScenario, simulate } from 'fleetwright/sim'
import { describe, expect, it } from 'vitest'
import { renderReport } from '../../../adapters/report/page/html.js'
import { Timeline } from '../../../adapters/report/page/timeline.js'
import { traceRun } from '../../../adapters/report/trace.js'
import { simulateScenario } from '../../../sim/scenario/run.js'

const object = (kind, name, fields = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { namespace: 'default', name },
  ...fields,
})
const order = { ...object('ConfigMap', 'order'), metadata: { name: 'order', labels: { order: 'yes' } } }
const receipt = object('ConfigMap', 'receipt')
const controllersOf = (reconcile) => [
  { name: 'orders', watches: [{ apiVersion: 'v1', kind: 'ConfigMap', labelSelector: 'order' }], reconcile },
]
const story = (steps, fields = {}) => ({
  version: 1,
  name: 's',
  controllers: ['orders'],
  clusters: [{ name: 'hub' }],
  steps,
  ...fields,
})

class Cloud {
  disks = []
  make(name) {
    this.disks.push(name)
  }
  find(name) {
    return this.disks.includes(name)
  }
}
const services = () => new Cloud()

function once(program, options, before = undefined) {
  let result
  const fleet = simulate({
    ...options,
    controllers: controllersOf(function* () {
      result = yield* program()
    }),
  })
  before?.(fleet)
  fleet.apply(order)
  fleet.settle()
  return { fleet, result }
}

describe('a call', () => {
  it('takes time, and its handler gets a signal', () => {
    const { result } = once(
      function* () {
        const startMs = yield* now()
        return [yield* call('probe'), (yield* now()) - startMs >= 10]
      },
      { services: { probe: (_, { signal }) => signal.aborted } },
    )
    expect(result).toEqual([false, true])
  })

  it("keeps a thrown error's status and fields", () => {
    const probe = () => {
      throw Object.assign(new Error('no such disk'), { statusCode: 404, code: 'NoDisk' })
    }
    expect(once(() => attempt(call('probe')), { services: { probe } }).result.left).toMatchObject({
      _tag: 'ServerError',
      status: 404,
      message: 'no such disk',
      fields: { code: 'NoDisk' },
    })
  })

  it.each(['constructor', 'toString', 'disks'])('finds no handler named %s', (name) =>
    expect(once(() => attempt(call(name)), { services }).result.left.message).toContain('unknown service'),
  )

  it.each([
    [false, []],
    [true, ['a']],
  ])('fails under failCalls with applied: %s', (applied, disks) => {
    const arm = (fleet) => fleet.failCalls({ service: 'make', times: 1, applied })
    const { fleet, result } = once(() => attempt(call('make', 'a')), { services }, arm)
    expect([result._tag, fleet.services.disks, fleet.unfiredFaults()]).toEqual(['Left', disks, []])
  })

  it('is in the trace and the report, without the password that it carries', () => {
    let password
    const controllers = controllersOf(function* () {
      yield* call('make', { user: 'ann', password: (password = yield* randomText(20)) })
    })
    const [lines, timeline] = [[], new Timeline(['hub'])]
    const trace = traceRun('s', (line) => lines.push(line))
    const scenario = story([{ apply: [order] }, { wait: '1s' }])
    const result = simulateScenario(
      { scenario },
      { controllers, services },
      (moment) => (trace(moment), timeline.observe(moment)),
    )
    const page = renderReport([{ result, timeline, reproduce: '' }])
    expect(lines.map((line) => JSON.parse(line)).filter(({ type }) => type === 'call')).toMatchObject([
      { service: 'make', input: { user: 'ann', password: '(hidden)' } },
    ])
    expect(page).toMatch(/call make<\/h2>[^]*ann/)
    expect(lines.join('') + page).not.toContain(password)
  })
})

describe('fuzzing with fresh fakes', () => {
  const invariants = [
    {
      name: 'one-disk',
      atRest: ({ services }) => (services.disks.length > 1 ? 'a disk has leaked' : undefined),
    },
  ]
  const provisioning = (looksFirst) =>
    controllersOf(function* () {
      if (yield* get(receipt)) return
      if (!looksFirst || !(yield* call('find', 'a'))) yield* call('make', 'a')
      yield* create(receipt)
    })
  const run = (looksFirst, options) =>
    fuzz({
      scenario: story([{ apply: order }, { expect: receipt }]),
      controllers: provisioning(looksFirst),
      invariants,
      services,
      ...options,
    })

  it('finds a call that is repeated after a crash', () =>
    expect(run(false, { runs: 5 }).findings).toMatchObject([{ invariant: 'one-disk' }]))

  it('fails calls, and finds nothing where the controller looks first', () => {
    const { findings, faults } = run(true, { runs: 40 })
    expect([findings, faults.failCalls > 0]).toEqual([[], true])
  })
})

describe('randomText', () => {
  const draw = (seed) =>
    once(
      function* () {
        return [yield* randomText(32), yield* randomText(32)]
      },
      { seed },
    ).result

  it('repeats for a seed, and for nothing else', () => {
    expect(draw(1)).toEqual(draw(1))
    expect(new Set([...draw(1), ...draw(2)]).size).toBe(4)
    expect(draw(1)[0]).toMatch(/^[a-z0-9]{32}$/)
  })

  it.each([0, 1.5, NaN, '8', 1e9])('refuses the length %s', (length) =>
    expect(() => randomText(length).next()).toThrow('randomText: length'),
  )

  const secret = (name, url) => object('Secret', name, { stringData: { url } })
  const endsTheSame = (reconcile) =>
    runScenario(
      story(
        [
          { failRequests: { kind: 'Secret', verb: 'patch', status: 500, times: 1 } },
          { apply: order },
          { wait: '5s' },
        ],
        { invariants: ['ends-the-same'] },
      ),
      { controllers: controllersOf(reconcile) },
    ).failure?.message

  it.each([1, 3, 24])('may differ in ends-the-same, at length %i', (length) =>
    expect(
      endsTheSame(function* () {
        const text = yield* randomText(length)
        yield* apply(secret('server', `db://ann:${text}@db`))
        yield* apply({ ...receipt, data: { text } })
      }),
    ).toBeUndefined(),
  )

  it('must still agree between the objects that share it', () =>
    expect(
      endsTheSame(function* () {
        const text = yield* randomText(24)
        if (!(yield* get(receipt))) yield* create({ ...receipt, data: { text } })
        yield* apply(secret('server', text))
      }),
    ).toContain('Secret default/server in hub differs'))
})
