import { expect, test } from 'vitest'
import {
  isDnsLabel,
  isDnsSubdomain,
  isLabelValue,
  isQualifiedName,
} from '../../../../core/objects/text/names.js'

const a = (count: number) => 'a'.repeat(count)

test.each([
  ['DNS labels', isDnsLabel, ['a', '0-a', a(63)], ['', 'A', 'a.b', '-a', 'a-', 'a\n', a(64)]],
  ['subdomains', isDnsSubdomain, ['a.b-c', a(253)], ['', 'a..b', 'a.-b', 'a.', 'a_b', a(254)]],
  ['label values', isLabelValue, ['', 'A_b.c-1', a(63)], ['_a', 'a.', 'a b', 'é', 'a/b', a(64)]],
  [
    'label keys',
    isQualifiedName,
    ['A', 'a.b/C', `${a(253)}/${a(63)}`],
    ['', '/a', 'a/', 'A/b', 'a/b/c', a(64), `a/${a(64)}`, `${a(254)}/a`],
  ],
])('%s', (_title, isLegal, legal, illegal) => {
  expect([...legal, ...illegal].filter(isLegal)).toEqual(legal)
})
