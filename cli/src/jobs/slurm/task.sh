#!/bin/sh
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --mem={mebibytes}M
#SBATCH --output=/dev/null

# One task of a Crosslane sweep. Its folder comes as an argument, and it opens its own log, because
# Slurm would expand a % anywhere in the path of an --output, even in the working directory.
exec "$1/crosslane" slurm-task "$1" "$SLURM_ARRAY_TASK_ID" >>"$1/$SLURM_ARRAY_TASK_ID.log" 2>&1
