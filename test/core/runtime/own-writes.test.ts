import { describe, expect, it } from 'vitest'
import { all, apply, follow, get, list, patch, requeue, update } from '../../../core/index.js'
import { simulate } from '../../../sim/index.js'
import { CONFIG_MAP, configMap, failure, item, page, rig } from './rig.js'

const SELECTED = { ...CONFIG_MAP, labelSelector: 'todo' }
const inside = (version) => configMap('a', version, { labels: { todo: 'yes' } })
const outside = (version) => configMap('a', version)
const ok = (body) => ({ status: 200, body })

/** Runs each given program as a pass, beside a watch with a selector. */
function selecting() {
  const jobs = []
  const world = rig({
    name: 'c',
    watches: [
      { ...CONFIG_MAP, kind: 'Secret' },
      { ...SELECTED, targets: () => [] },
    ],
    *reconcile() {
      yield* requeue(1)
      while (jobs.length > 0) yield* jobs.shift()()
    },
  })
  const [secrets, maps] = [world.next(), world.next()]
  secrets.reply(page([item('s', 1)], 9))
  maps.reply(page([inside(2)], 9))
  const [, watch] = [world.next(), world.next()]
  const run = (job) => (jobs.push(job), world.pass(5))
  /** The version that `get` gives, or "server" if it asks, and those that `list` gives. */
  const read = () => {
    const seen = []
    run(function* () {
      seen.push((yield* get(inside(0))).metadata.resourceVersion)
      seen.push((yield* list(CONFIG_MAP, SELECTED)).map(({ metadata }) => metadata.resourceVersion))
    })
    if (world.pending.length > 0) world.next().reply(ok(outside('server')))
    return seen
  }
  return { ...world, watch, run, read }
}

describe.each([
  ['patch', () => patch(inside(2), { metadata: { labels: null } })],
  ['update', () => update(outside(2))],
  ['apply', () => apply(outside(2))],
])('after an own %s takes an object out of a selector', (_, write) => {
  it('a lagging watch does not bring it back, but a later change does', () => {
    const { run, next, watch, read } = selecting()
    run(write)
    next().reply(ok(outside(20)))
    expect(read()).toEqual(['server', []])
    for (const [type, object] of [
      ['MODIFIED', inside(10)],
      ['DELETED', inside(11)],
      ['BOOKMARK', outside(12)],
      ['ADDED', inside(13)],
      ['DELETED', inside(20)],
    ]) {
      watch.reply({ type, object })
      expect(read()).toEqual(['server', []])
    }
    watch.reply({ type: 'ADDED', object: inside(21) })
    expect(read()).toEqual(['21', ['21']])
  })

  it('a list that was under way does not bring it back', () => {
    const { run, next, watch, read } = selecting()
    watch.reply({ type: 'END', response: failure(410, 'Expired') })
    const relist = next()
    run(write)
    next().reply(ok(outside(20)))
    relist.reply(page([inside(10)], 15))
    next().reply({ type: 'MODIFIED', object: inside(16) })
    expect(read()).toEqual(['server', []])
  })

  it('the late answer to an earlier write does not bring it back', () => {
    const { run, next, read } = selecting()
    run(() => all([apply(inside(2)), write()]))
    const [earlier, later] = [next(), next()]
    later.reply(ok(outside(20)))
    earlier.reply(ok(inside(19)))
    expect(read()).toEqual(['server', []])
  })

  it("a watch that starts later does not list from the server's own cache", () => {
    const { run, next } = selecting()
    run(write)
    next().reply(ok(outside(20)))
    run(() => follow({ ...CONFIG_MAP, cacheSelector: 'todo=yes' }))
    expect(next().request).toMatchObject({ verb: 'list', resourceVersion: undefined })
  })
})

it('reads its own patch in the simulator, on every seed', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const seen = []
    const controller = {
      name: 'finisher',
      watches: [SELECTED],
      *reconcile(target) {
        if (!(yield* get(target)).metadata.labels?.todo) return
        yield* patch(target, { metadata: { labels: { todo: null } } })
        seen.push([(yield* get(target)).metadata.labels?.todo, yield* list(CONFIG_MAP, SELECTED)])
      },
    }
    const fleet = simulate({ clusters: ['hub'], controllers: [controller], seed })
    fleet.apply({ ...CONFIG_MAP, metadata: { name: 'a', labels: { todo: 'yes' } } })
    fleet.wait('1m')
    expect(seen).toEqual([[undefined, []]])
  }
})
