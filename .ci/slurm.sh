# Start and stop a one-node Slurm on loopback. For CI alone: it installs packages and runs as root.

SLURM_CONFIG=/etc/slurm/slurm.conf # jobs do not see SLURM_CONF, so it must be here
slurm_state=

start_slurm() {
    if [ -z "${CI:-}" ] || [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
        echo "Not starting Slurm: that needs CI=true, root and Debian's packages."
        return
    fi
    if [ -e "$SLURM_CONFIG" ] || [ -e /etc/slurm-llnl/slurm.conf ] || [ -n "${SLURM_CONF:-}" ]; then
        echo "Not starting Slurm: this machine has its own configuration."
        return
    fi
    if ! command -v slurmctld slurmd sbatch munged | wc -l | grep -qx 4; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            slurmctld slurmd slurm-client munge >/dev/null
    fi

    local node
    node=$(hostname -s)
    mkdir -p "$1"/{state,spool}
    (
        set -o noclobber
        cat >"$SLURM_CONFIG" <<CONFIG
ClusterName=ci
SlurmctldHost=$node(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$1/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
MinJobAge=600
StateSaveLocation=$1/state
SlurmdSpoolDir=$1/spool
SlurmctldPidFile=$1/slurmctld.pid
SlurmdPidFile=$1/slurmd.pid
SlurmctldLogFile=$1/slurmctld.log
SlurmdLogFile=$1/slurmd.log
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=2 RealMemory=64000
PartitionName=all Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONFIG
    )
    slurm_state=$1
    mungekey --create --keyfile "$1/munge.key"
    munged --force --key-file "$1/munge.key" --socket "$1/munge.socket" \
        --pid-file "$1/munged.pid" --log-file "$1/munged.log" --seed-file "$1/munged.seed"
    slurmctld
    slurmd
    for _ in $(seq 30); do
        [ "$(sinfo --noheader --format=%T)" = idle ] && return
        sleep 1
    done
    echo "Slurm did not start." >&2
    tail "$1"/*.log >&2
    return 1
}

# A configuration left without its daemons would stall every later start of Snakemake.
stop_slurm() {
    [ -n "$slurm_state" ] || return 0
    scancel --me || true
    cat "$slurm_state"/*.pid | xargs kill || true
    rm -f "$SLURM_CONFIG"
    sleep 1
}
