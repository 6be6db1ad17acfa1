import { describe, expect, it } from 'vitest'
import { apply, attempt, get } from '../../../core/index.js'
import { runScenario, simulate } from '../../../sim/index.js'

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const map = (name, data = undefined) => ({
  ...CONFIG_MAP,
  metadata: { name, namespace: 'default' },
  ...(data && { data }),
})

/** Notes each state of the hub's ConfigMaps that it sees, and writes `copies` of each to `eu`. */
function observed(copies = 0) {
  const seen = []
  const results = []
  const controller = {
    name: 'observer',
    watches: [{ ...CONFIG_MAP, namespace: 'default' }],
    *reconcile(target) {
      const { data } = (yield* get(target)) ?? {}
      seen.push(data?.v)
      for (let i = 0; i < copies; i++) {
        const result = yield* attempt(apply(map(`${target.name}-${i}`, data), { cluster: 'eu' }))
        results.push(result._tag === 'Left' ? result.left.status : 'ok')
      }
    },
  }
  const fleet = simulate({ clusters: ['hub', 'eu'], controllers: [controller] })
  const inEu = () =>
    fleet.list(CONFIG_MAP, { cluster: 'eu', namespace: 'default' }).map(({ metadata }) => metadata.name)
  return { fleet, seen, results, inEu }
}

describe('faults', () => {
  it('a partition stops the controllers and not the user, and its work resumes within 30 s of healing', () => {
    const { fleet, results, inEu } = observed(1)
    fleet.partition('eu')
    fleet.apply(map('a'))
    fleet.apply(map('mine'), { cluster: 'eu' })
    fleet.wait('1h')
    expect([new Set(results), inEu()]).toEqual([new Set([0]), ['mine']])
    fleet.heal('eu')
    fleet.wait('30500ms')
    expect(inEu()).toEqual(['a-0', 'mine'])
  })

  it('a crash after N writes lets write N land and sends no other', () => {
    const { fleet, results, inEu } = observed(3)
    fleet.crash({ afterWrites: 2 })
    fleet.apply(map('a'))
    while (fleet.unfiredFaults().length > 0) fleet.wait('1ms')
    fleet.wait('90ms')
    expect([results, inEu()]).toEqual([['ok'], ['a-0', 'a-1']])
    fleet.settle()
    expect(inEu()).toEqual(['a-0', 'a-1', 'a-2'])
  })

  it('lagging events arrive late and in order, or at once when the lag ends', () => {
    const { fleet, seen } = observed()
    fleet.lagWatch('10s')
    for (const v of ['1', '2', '3']) {
      fleet.apply(map('a', { v }))
      fleet.wait('3s')
    }
    expect(seen).toEqual([])
    fleet.wait('2s')
    expect(seen).toEqual(['1'])
    fleet.lagWatch('0s')
    fleet.wait('10ms')
    expect(seen).toEqual(['1', '3'])
  })

  it('stale reads take a restarted controller back in time', () => {
    const { fleet, seen } = observed()
    fleet.apply(map('a', { v: '1' }))
    fleet.wait('1m')
    fleet.apply(map('a', { v: '2' }))
    fleet.wait('1s')
    fleet.staleReads('30s')
    fleet.crash('now')
    fleet.settle()
    expect(seen).toEqual(['1', '2', '1', '2'])
  })

  it('expired watches drop what was on its way, and the new list finds it', () => {
    const { fleet, seen } = observed()
    fleet.lagWatch('1h')
    fleet.apply(map('a', { v: '1' }))
    fleet.wait('5s')
    fleet.expireWatches('hub')
    fleet.settle('1s')
    expect(seen).toEqual(['1'])
  })

  it.each([
    [false, ['a-2']],
    [true, ['a-0', 'a-1', 'a-2']],
  ])('failed requests with applied: %s', (applied, stored) => {
    const { fleet, results, inEu } = observed(3)
    fleet.failRequests({ verb: 'patch', kind: 'Secret', status: 403, times: 1 }, { cluster: 'eu' })
    fleet.failRequests(
      { verb: 'patch', kind: 'ConfigMap', status: 503, times: 2, applied },
      { cluster: 'eu' },
    )
    fleet.apply(map('a'))
    fleet.settle()
    expect([results, inEu()]).toEqual([[503, 503, 'ok'], stored])
    expect(fleet.unfiredFaults()).toEqual([{ step: 1, summary: 'failRequests 1 x patch Secret with 403' }])
  })

  it('a webhook changes what is stored and moves no ownership', () => {
    const { fleet } = observed(1)
    fleet.mutate({ kind: 'ConfigMap', patch: { data: { v: 'changed', added: 'x' } } }, { cluster: 'eu' })
    fleet.apply(map('a', { v: '1' }))
    fleet.settle()
    const { data, metadata } = fleet.get(map('a-0'), { cluster: 'eu' })
    expect(data).toEqual({ v: 'changed', added: 'x' })
    expect(metadata.managedFields.map(({ fieldsV1 }) => fieldsV1)).toEqual([{ 'f:data': { 'f:v': {} } }])
  })

  it('a fault on a misspelt cluster is refused before any step runs', () => {
    const scenario = {
      version: 1,
      name: 'typo',
      clusters: [{ name: 'hub' }, { name: 'edge' }],
      steps: [{ partition: 'egde' }],
    }
    expect(() => runScenario(scenario)).toThrow(/egde.*edge/)
  })
})
