import { expect, it } from 'vitest'
import { API, app, object, placement, settings, web } from './manifests.js'
import { servedWith } from './served.js'

const members = ['lab', 'eu', 'us'].map((name) => ({ name, labels: { site: name }, nodes: 1 }))
const at = (site) => ({ matchLabels: { site } })
const member = (name, spec) => object(API, 'FleetMember', name, { spec })
const stages = [
  { name: 'canary', clusterSelector: at('lab'), soak: '10s' },
  { name: 'prod', approval: true, maxConcurrent: '50%' },
]
const staged = (selected, spec = {}) =>
  placement(selected, { rollout: { stages, approved: { prod: 0 } }, ...spec })

it('goes stage by stage, with a suspended member held', async () => {
  const fleet = await servedWith(
    [{ apply: [web(), settings('old', {}), staged([web(), settings()])] }],
    members,
  )
  const next = [web({ containers: [{ ...app, image: 'app:2' }] }), staged([web()], { suspend: at('us') })]
  const edit = `      ~ update Deployment default/web (Placement default/web)
          - spec.template.spec.containers[name=app].image: "app:1"
          + spec.template.spec.containers[name=app].image: "app:2"
      1 to delete, listed below`
  expect(await fleet.plan(next)).toEqual({
    status: 3,
    text: `On the hub:
  ~ update Deployment default/web
  ~ update Placement default/web

Placement default/web is suspended, and its changes are held, in us
us: held

Placement default/web, revision 1:
  Stage 1, canary (then soaks for 10s):
    lab:
${edit}
  Stage 2, prod (waits for approval, 1 at a time):
    eu:
${edit}
    us: held

Deletions:
  eu:
    - delete ConfigMap default/old (Placement default/web), in stage prod
  lab:
    - delete ConfigMap default/old (Placement default/web), in stage canary

Plan: 0 to create, 2 to update, 2 to delete.
`,
  })
})

it('shows what is left of a rollout, what approval allows, and that a pin skips the stages', async () => {
  const [first, second] = ['1', '2'].map((v) => settings('a', { v }))
  const fleet = await servedWith(
    [
      { apply: [first, settings('old', {}), staged([first])] },
      { wait: '1m' },
      { apply: second },
      { delete: object('v1', 'ConfigMap', 'old') },
    ],
    members,
  )
  const { text } = await fleet.run()
  expect(text).toMatch(
    /Stage 1, canary.*\n +lab: no changes\n +Stage 2, prod \(waits for approval.*\n +eu:\n +~ update/,
  )
  expect(text).toContain('Plan: 0 to create, 2 to update, 2 to delete.')
  const approved = await fleet.changes([staged([first], { rollout: { stages, approved: { prod: 1 } } })])
  expect(approved.placements[0].stages[1]).toEqual({
    name: 'prod',
    members: ['eu', 'us'],
    maxConcurrent: 1,
    approval: 'given',
  })
  const pinned = await fleet.changes([staged([first], { revision: 0 })])
  expect(pinned.lines.sort()).toEqual(['lab create ConfigMap old', 'lab update ConfigMap a'])
  expect(pinned.all.map(({ stage }) => stage)).toEqual([undefined, undefined])
})

it('stages an edit of overrides', async () => {
  const fleet = await servedWith([{ apply: [settings('a', {}), staged([settings()])] }], members)
  const overrides = [{ target: { kind: 'ConfigMap' }, merge: { data: { site: '${cluster.name}' } } }]
  const { all } = await fleet.changes([staged([settings()], { overrides })])
  expect(all.map(({ stage, fields }) => [stage, fields[0].after])).toEqual([
    ['prod', 'eu'],
    ['canary', 'lab'],
    ['prod', 'us'],
  ])
})

it('plans a lower pick and a drained one to their end, which is what then happens', async () => {
  const picking = (count) => placement([settings()], { pick: { count } })
  const fleet = await servedWith([{ apply: [settings('a', {}), picking(2)] }], members)
  const holders = async () => {
    const answers = await Promise.all(
      members.map(({ name }) => fleet.send(name, settings('a'), { verb: 'get' })),
    )
    return members.filter((_, i) => answers[i].status === 200).map(({ name }) => name)
  }
  const [kept, drained] = await holders()
  const spare = members.find(({ name }) => ![kept, drained].includes(name)).name
  expect(await fleet.changes([picking(1)])).toMatchObject({ status: 3, all: [{ action: 'delete' }] })
  const drain = member(drained, { drain: true })
  const { lines, placements } = await fleet.changes([drain])
  expect(lines.sort()).toEqual([`${spare} create ConfigMap a`, `${drained} delete ConfigMap a`].sort())
  expect(placements[0].draining).toBe(`${drained} keeps its copies until its replacement is available`)
  await fleet.apply(drain)
  await expect.poll(async () => (await holders()).sort(), { timeout: 20_000 }).toEqual([kept, spare].sort())
})

it('plans the first move of divided replicas off a drained member, and none onto a cordoned one', async () => {
  const divided = placement([web()], { replicas: { mode: 'Divide' } })
  const fleet = await servedWith([{ apply: [web({}, { replicas: 6 }), divided] }], members)
  const shares = ({ all }) => all.map(({ cluster, fields }) => [cluster, fields[0].after])
  const drain = await fleet.changes([member('eu', { drain: true })])
  expect(shares(drain)).toEqual([
    ['lab', 3],
    ['us', 3],
  ])
  expect(drain.placements[0].draining).toContain('eu keeps replicas of Deployment default/web until')
  expect(shares(await fleet.changes([member('eu', { cordon: true }), web({}, { replicas: 10 })]))).toEqual([
    ['lab', 4],
    ['us', 4],
  ])
})
