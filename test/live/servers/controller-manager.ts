import { findProgram } from './programs.js'
import { type Supervisor, supervise } from './supervisor.js'

/** Runs kube-controller-manager against the kubeconfig's current server. It listens on no port. */
export function startControllerManager(kubeconfig: string, flags: readonly string[]): Supervisor {
  const program = findProgram('kube-controller-manager')
  const supervisor = supervise()
  supervisor.start('kube-controller-manager', program, [
    `--kubeconfig=${kubeconfig}`,
    '--secure-port=0',
    '--leader-elect=false',
    ...flags,
  ])
  return supervisor
}
