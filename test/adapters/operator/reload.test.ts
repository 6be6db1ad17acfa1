import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { eventually, HEAD, servedFleet } from './served-fleet.js'

const member = (name: string, context = name, env = 'prod') =>
  `  - name: ${name}\n    context: ${context}\n    labels:\n      env: ${env}\n`
const configOf = (...members: string[]) => `${HEAD}members:\n${members.join('')}`

it('adds, removes, re-points and relabels members, however the file is replaced', async () => {
  const fleet = await servedFleet('east', 'west', 'north')
  const path = (name: string) => join(fleet.folder, name)
  // As the kubelet updates a mounted ConfigMap.
  const mount = (version: string, text: string) => {
    mkdirSync(path(version))
    writeFileSync(path(`${version}/fleet.yaml`), text)
    symlinkSync(version, path('..data_tmp'))
    renameSync(path('..data_tmp'), path('..data'))
  }
  mount('first', configOf(member('east')))
  const config = path('fleet.yaml')
  symlinkSync('..data/fleet.yaml', config)
  await fleet.addMap('a')
  await fleet.place()
  const running = await fleet.start({ config })
  await eventually(() => fleet.names('east')).toEqual(['a'])

  mount('second', configOf(member('west')))
  await eventually(() => fleet.names('west')).toEqual(['a'])

  writeFileSync(path('next'), configOf(member('west', 'north')))
  renameSync(path('next'), config)
  await eventually(() => fleet.names('north')).toEqual(['a'])
  await fleet.addMap('b')
  await eventually(() => fleet.names('north')).toEqual(['a', 'b'])

  writeFileSync(config, configOf(member('west', 'north', 'test')))
  await eventually(() => fleet.names('north')).toEqual([])
  await running.stop()
  expect([await fleet.names('east'), await fleet.names('west')]).toEqual([['a'], ['a']])
})

it('refuses an edit that brings in an illegal label, and not one that leaves it in', async () => {
  const fleet = await servedFleet('east', 'west')
  const config = join(fleet.folder, 'fleet.yaml')
  const odd = member('west', 'west', 'te st')
  writeFileSync(config, configOf(odd))
  await fleet.addMap('a')
  await fleet.place()
  const running = await fleet.start({ config })
  expect(running.log()).toMatch(/"warn".*fleet.yaml:9:7: members\[0\].labels.env: the value \\"te st/)
  writeFileSync(config, configOf(member('east'), odd))
  await eventually(() => fleet.names('east')).toEqual(['a'])

  writeFileSync(config, configOf(member('east', 'east', 'prod\u00a0'), odd))
  await eventually(running.log).toMatch(/is refused.*prod\\\\u00a0|prod\\\\u00a0.*is refused/)
  expect(await running.page('/metrics')).toContain('fleetwright_config_current 0')
  expect(running.log()).not.toContain('new labels')
  expect(await fleet.names('east')).toEqual(['a'])
})

it('reports a bad edit and changes nothing', async () => {
  const fleet = await servedFleet('east')
  const config = join(fleet.folder, 'fleet.yaml')
  const good = configOf(member('east'))
  writeFileSync(config, good)
  await fleet.addMap('a')
  await fleet.place()
  const running = await fleet.start({ config })
  for (const [text, message] of [
    ['', 'the file is empty'],
    [good.slice(0, -3), 'looks cut off'],
    [configOf(member('east', 'east', 'test'), member('gone')), 'fleet.yaml:11:5: members[1].context'],
    [
      configOf(member('east', 'east', 'test')).replace('default', 'other'),
      'lease: a change here needs a restart',
    ],
    [undefined, 'no such file'],
  ] as const) {
    if (text === undefined) rmSync(config)
    else writeFileSync(config, text)
    await eventually(running.log).toContain(message)
  }
  await fleet.addMap('b')
  await eventually(() => fleet.names('east')).toEqual(['a', 'b'])
  expect(running.log()).not.toMatch(/has left|new labels/)
  expect(await running.page('/metrics')).toContain('fleetwright_config_current 0')
  writeFileSync(config, good)
  await eventually(() => running.page('/metrics')).toContain('fleetwright_config_current 1')
})
