import { expect, test } from 'vitest'
import { clusterPlacement, config, CONFIG_MAP, named, placement, world } from './world.js'

const SECRET = { apiVersion: 'v1', kind: 'Secret' }
const naming = (...names: string[]) => ({ resourceSelectors: names.map((name) => ({ ...CONFIG_MAP, name })) })
const override = (name: string, rest = {}) => ({ target: { kind: 'ConfigMap', name }, patch: [], ...rest })
const ignored = (name: string) => ({ target: { kind: 'ConfigMap', name }, paths: ['/data/absent'] })
const NOBODY = { matchLabels: { no: 'such' } }
const divided = (preferences: object, mode = 'Divide') => ({ replicas: { mode, preferences } })

test.each([
  [naming('a', 'typo'), 'ObjectMissing', 'ConfigMap default/typo'],
  [naming('kube-root-ca.crt'), 'ObjectNeverCopied', 'kube-root-ca.crt'],
  [{ resourceSelectors: [{ ...SECRET, name: 'token' }] }, 'ObjectNeverCopied', 'Secret default/token'],
  [{ resourceSelectors: [{ ...SECRET, name: 'a' }, CONFIG_MAP] }, 'ObjectMissing', 'Secret default/a'],
  [
    { resourceSelectors: [{ apiVersion: 'x.io/v1', kind: 'Gone', name: 'g' }] },
    'ObjectMissing',
    'Gone default/g',
  ],
  [{ ...naming('typo'), revision: 7 }, 'ObjectMissing', 'typo'],
  [{ clusterSelector: NOBODY }, 'NoMemberSelected', 'no member'],
  [divided({ '*': { weight: 1 }, ue: { weight: 2 } }), 'PreferenceUnused', 'ue'],
  [divided({ eu: { weight: 2 } }, 'Duplicate'), 'PreferenceUnused', 'not Divide'],
  [
    { overrides: [override('a'), override('b')] },
    'OverrideUnused',
    'overrides[1] targets no placed object: ConfigMap b',
  ],
  [
    { overrides: [override('a', { clusterSelector: NOBODY })] },
    'OverrideUnused',
    'overrides[0] selects no member',
  ],
  [{ ignoreFields: [ignored('a'), ignored('b')] }, 'IgnoreFieldsUnused', 'ignoreFields[1]'],
])('%j is not matched', (spec, reason, words) => {
  const { fleet, condition } = world()
  const token = { ...named(SECRET, 'token'), type: 'bootstrap.kubernetes.io/token' }
  fleet.apply([config('a'), token, placement(spec)])
  fleet.settle()
  expect(condition('Matched')).toMatchObject({
    status: 'False',
    reason,
    message: expect.stringContaining(words),
  })
  fleet.expectEvents({ regarding: { kind: 'Placement', name: 'p' }, reason, count: 0 })
})

test('a spec that applies throughout is matched, even if a selector by label finds nothing', () => {
  const { fleet, condition } = world()
  const selectors = [
    { ...CONFIG_MAP, name: 'a' },
    { ...SECRET, labelSelector: NOBODY },
  ]
  const wide = clusterPlacement(selectors, {
    overrides: [override('a')],
    ignoreFields: [ignored('a')],
    ...divided({ eu: { weight: 1 } }),
  })
  fleet.apply([config('a'), wide])
  fleet.settle()
  expect(condition('Matched', wide)?.status).toBe('True')
})

test.each([{}, { revision: 0 }])(
  'with %j it follows an object that comes and goes, and records no event',
  (pin) => {
    const { fleet, condition } = world()
    const reasonAfter = (step: () => void) => {
      step()
      fleet.settle()
      const settled = condition('Matched')
      fleet.staleReads('30s')
      fleet.crash('now')
      fleet.expectQuiet('1m')
      fleet.staleReads('0s')
      expect(condition('Matched')).toEqual(settled)
      return settled?.reason
    }
    fleet.apply(placement({ ...naming('a'), ...pin }))
    expect([
      reasonAfter(() => fleet.wait('1m')),
      reasonAfter(() => fleet.apply(config('a', {}, { finalizers: ['example.com/hold'] }))),
      reasonAfter(() => fleet.delete(config('a'))),
      reasonAfter(() => fleet.patch(config('a', {}, { finalizers: null }))),
    ]).toEqual(['ObjectMissing', 'Matched', 'ObjectTerminating', 'ObjectMissing'])
    fleet.expectEvents({ regarding: { kind: 'Placement', name: 'p' }, count: 0 })
  },
)

test('its message is bounded', () => {
  const { fleet, condition } = world()
  fleet.apply(placement(naming(...Array.from({ length: 200 }, (_, i) => `${i}`.padStart(253, 'n')))))
  fleet.settle()
  expect(condition('Matched')?.message).toMatch(/^.{100,4200}; and 190 more$/)
})
