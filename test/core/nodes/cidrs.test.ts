import fc from 'fast-check'
import * as E from 'fp-ts/lib/Either.js'
import ipaddr from 'ipaddr.js'
import { expect, test } from 'vitest'
import { allocateCidrs, NO_ALLOCATIONS } from '../../../core/nodes/allocation.js'
import { formatCidr, parseCidr } from '../../../core/objects/text/ip.js'
import { poolsOf } from '../../../core/nodes/pools.js'

const pools = (...args: Parameters<typeof poolsOf>) => E.getOrElseW(expect.fail)(poolsOf(...args))
const node = (name, ...podCIDRs) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, uid: name },
  spec: { podCIDRs },
})
const given = (plan) => plan.assignments.map(({ cidrs }) => cidrs.map(formatCidr))
const within = (inner, outer) => ipaddr.parseCIDR(inner)[0].match(ipaddr.parseCIDR(outer))
const clash = (left, right) =>
  left.includes(':') === right.includes(':') && (within(left, right) || within(right, left))

test('any CIDR is read and written as ipaddr.js does', () => {
  const groups = fc.array(fc.oneof(fc.constant(0), fc.nat(0xfffe)), { minLength: 8, maxLength: 8 })
  const ipv6 = groups.map((parts) => new ipaddr.IPv6(parts))
  fc.assert(
    fc.property(fc.ipV4(), fc.nat(32), ipv6, fc.nat(128), (v4, short, v6, long) => {
      const network = ipaddr.IPv4.networkAddressFromCIDR(`${v4}/${short}`).toString()
      expect(formatCidr(parseCidr(`${v4}/${short}`))).toBe(`${network}/${short}`)
      const expected = ipaddr.IPv6.networkAddressFromCIDR(`${v6.toString()}/${long}`).toRFC5952String()
      for (const form of [v6.toString(), v6.toFixedLengthString().toUpperCase()]) {
        expect(formatCidr(parseCidr(`${form}/${long}`))).toBe(`${expected}/${long}`)
      }
    }),
  )
})

test.each(['::ffff:10.1.2.0/120', '010.001.002.000/24'])('%s is an IPv4 block', (text) => {
  expect(formatCidr(parseCidr(text))).toBe('10.1.2.0/24')
})

test.each([
  '',
  '10.0.0.0',
  '10.0.0/8',
  '10.0.0.256/8',
  '10.0.0.0/33',
  '::/129',
  '1::2::3/64',
  ':::/0',
  '1:2/8',
  'g::/8',
  '1:2:3:4::5:6:7:8/8',
])('%j is no CIDR', (text) => expect(parseCidr(text)).toBeUndefined())

test('any allocation is inside the ranges, overlaps nothing, and leaves a node out only when it must', () => {
  const foreign = fc.tuple(fc.nat(9), fc.constantFrom(0, 128), fc.integer({ min: 22, max: 26 }))
  const all = Array.from({ length: 8 }, (_, index) => `10.0.${index}.0/24`)
  fc.assert(
    fc.property(
      fc.array(foreign, { maxLength: 5 }),
      fc.nat(10),
      fc.nat(9),
      fc.nat(3),
      (blocks, count, cursor, bits) => {
        const held = blocks.map(([third, fourth, length]) => `10.0.${third}.${fourth}/${length}`)
        const ranges = ['10.0.0.0/21', `fd00::/${64 - bits}`]
        const nodes = [
          ...held.map((cidr, i) => node(`old-${i}`, cidr)),
          ...Array.from({ length: count }, (_, i) => node(`new-${i}`)),
        ]
        const before = { reserved: new Map(), cursors: [parseCidr(`10.0.${cursor}.0/24`).first] }
        const plan = allocateCidrs(pools(ranges), nodes, before)
        const room = Math.min(count, 2 ** bits, all.filter((x) => !held.some((y) => clash(x, y))).length)
        expect([plan.assignments.length, plan.unserved.length]).toEqual([room, count - room])
        const used = [...held]
        for (const cidrs of given(plan)) {
          expect(cidrs.map((cidr, i) => [within(cidr, ranges[i]), cidr.split('/')[1]])).toEqual([
            [true, '24'],
            [true, '64'],
          ])
          expect(cidrs.filter((cidr) => used.some((other) => clash(cidr, other)))).toEqual([])
          used.push(...cidrs)
        }
        expect(given(allocateCidrs(pools(ranges), nodes.toReversed(), plan))).toEqual(given(plan))
      },
    ),
  )
})

test('a reservation holds against an older node, and ends with its own', () => {
  const one = pools(['10.0.0.0/24'])
  const first = allocateCidrs(one, [node('b')], NO_ALLOCATIONS)
  expect(allocateCidrs(one, [node('a'), node('b')], first).unserved).toEqual([node('a')])
  expect(given(allocateCidrs(one, [node('a')], first))).toEqual([['10.0.0.0/24']])
})

test('a reservation that another node has come to hold is given up', () => {
  const two = pools(['10.0.0.0/23'])
  const first = allocateCidrs(two, [node('a')], NO_ALLOCATIONS)
  expect(given(allocateCidrs(two, [node('a'), node('b', '10.0.0.0/24')], first))).toEqual([['10.0.1.0/24']])
})

test('a vast block is stepped over', () => {
  const plan = allocateCidrs(
    pools(['fd00::/8'], { IPv6: 120 }),
    [node('a', 'fd00::/9'), node('b')],
    NO_ALLOCATIONS,
  )
  expect(given(plan)).toEqual([['fd80::/120']])
})
