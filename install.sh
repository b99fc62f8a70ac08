#!/bin/sh
# Installs or updates codebase-memory-mcp on Linux and macOS. Run with --help for the options.
#
# The braces make a download that was cut short a syntax error, so that no part of it runs.
{
set -eu

# BEGIN generated: sh-identity
name='codebase-memory-mcp'
releases='https://github.com/codebasememorymcp/codebase-memory-mcp/releases'
platforms=' linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 '
public_key=''
# END generated

usage() {
	cat <<END
Installs $name, or updates it, and connects your coding agents.

  --dir DIR          where the binary goes (default: ~/.local/bin)
  --version VERSION  install this release instead of the latest
  --skip-config      leave the agents' configuration alone
  --no-modify-path   leave your shell's start-up files alone
  --refresh          set up no further agent
  --skip-signature   trust the checksum file without checking who signed it
  --from-source      build the checkout that holds this script (needs Go and a C compiler)

CBM_DOWNLOAD_URL names a mirror: an address with the files of one release directly below it.
END
}

fail() {
	printf '%s: %s\n' "$name installer" "$*" >&2
	exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

parse_options() {
	dir='' version='' skip_config='' no_modify_path='' refresh='' skip_signature='' from_source=''
	while [ $# -gt 0 ]; do
		case $1 in
		--dir | --version | --dir= | --version=)
			case $1:${2-} in *=:* | *: | *:--*) fail "${1%=} needs a value" ;; esac
			if [ "$1" = --dir ]; then dir=$2; else version=$2; fi
			shift
			;;
		--dir=*) dir=${1#*=} ;;
		--version=*) version=${1#*=} ;;
		--skip-config) skip_config=1 ;;
		--no-modify-path) no_modify_path=1 ;;
		--refresh) refresh=1 ;;
		--skip-signature) skip_signature=1 ;;
		--from-source) from_source=1 ;;
		--ui | --standard) ;; # There is one build, and it has the UI.
		-h | --help) usage && exit ;;
		*) fail "unknown option $1; --help lists the options" ;;
		esac
		shift
	done
	version=${version#[vV]}
	case $version in
	latest) version='' ;;
	*[!0-9A-Za-z.-]*) fail "--version takes a release such as 1.2.3, not $version" ;;
	esac
	[ -z "$from_source" ] || [ -z "$version" ] || fail "--from-source builds the checkout as it is; leave out --version"
}

choose_dir() {
	# The copy beside an installed binary updates that binary, and sets up no further agent.
	if [ "${0##*/}" = "$name-install.sh" ]; then
		refresh=1
		[ -n "$dir" ] || dir=$(dirname -- "$0")
	fi
	case ${dir:=\~/.local/bin} in
	\~ | \~/*)
		[ -n "${HOME-}" ] || fail "HOME is not set; give --dir a full path"
		dir=$HOME${dir#?}
		;;
	.) dir=$PWD ;;
	/*) ;;
	*) dir=$PWD/$dir ;;
	esac
	[ ! -d "$dir/$name" ] || fail "$dir/$name is a folder; move it, or choose another --dir"
}

choose_archive() {
	os=$(uname -s | tr '[:upper:]' '[:lower:]')
	arch=$(uname -m)
	case $os in mingw* | msys* | cygwin*) fail "on Windows, run in PowerShell: irm $releases/latest/download/install.ps1 | iex" ;; esac
	case $arch in
	x86_64) arch=amd64 ;;
	aarch64) arch=arm64 ;;
	esac
	# A shell under Rosetta reports the processor that it emulates.
	if [ "$os" = darwin ] && [ "$(PATH=$PATH:/usr/sbin sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then arch=arm64; fi
	case $platforms in
	*" $os-$arch "*) archive=$name-$os-$arch.tar.gz ;;
	*) fail "there is no build for $os-$arch; in a checkout, run ./install.sh --from-source" ;;
	esac
}

download() {
	if have curl; then
		curl --fail --silent --show-error --location --globoff --retry 2 --connect-timeout 30 \
			--speed-limit 1 --speed-time 60 --output "$work/$1" --url "$base/$1"
	elif have wget; then
		wget -q -O "$work/$1" -- "$base/$1"
	else
		fail "downloading needs curl or wget; install one of them"
	fi || fail "cannot download $base/$1; check the network, and that this release exists"
}

verify_signature() {
	if [ -n "$skip_signature" ]; then
		echo "Warning: the signature is not checked." >&2
		return
	fi
	download checksums.txt.sig
	printf '%s\n' "$public_key" >"$work/key.pem"
	openssl dgst -sha256 -verify "$work/key.pem" -signature "$work/checksums.txt.sig" "$work/checksums.txt" >/dev/null 2>&1 ||
		fail "the signature of $base/checksums.txt is wrong: the file was changed, or signed by someone else"
}

verify_checksum() {
	expected=$(awk -v file="$archive" '{ sub(/\r$/, "") } $2 == file || $2 == "*" file { print tolower($1); exit }' "$work/checksums.txt")
	[ -n "$expected" ] || fail "$base/checksums.txt does not list $archive"
	if have sha256sum; then
		actual=$(sha256sum <"$work/$archive")
	elif have shasum; then
		actual=$(shasum -a 256 <"$work/$archive")
	elif have openssl; then
		actual=$(openssl dgst -sha256 -r <"$work/$archive")
	else
		fail "checking the download needs sha256sum, shasum or openssl; install one of them"
	fi
	[ "${actual%% *}" = "$expected" ] || fail "the checksum of $archive is wrong: the download was damaged or changed; try again"
}

# fetch_release and build_checkout leave the binary and install.sh in $work.
fetch_release() {
	choose_archive
	if [ -z "$skip_signature" ]; then
		[ -n "$public_key" ] || fail "cannot check the signature: this script has no release key yet. Use --from-source, or --skip-signature to trust the download"
		have openssl || fail "cannot check the signature: openssl is missing. Install it, or use --skip-signature to trust the download"
	fi
	base=$releases/latest/download
	[ -z "$version" ] || base=$releases/download/v$version
	base=${CBM_DOWNLOAD_URL:-$base}
	base=${base%/}
	printf 'Downloading %s\n' "$base/$archive"
	download checksums.txt
	verify_signature
	download "$archive"
	verify_checksum
	tar -xzof "$work/$archive" -C "$work" || fail "cannot unpack $archive in $work"
	[ -f "$work/$name" ] || fail "$archive does not hold $name"
}

build_checkout() {
	checkout=$(dirname -- "$0")
	[ -d "$checkout/cmd/$name" ] || checkout=.
	[ -d "$checkout/cmd/$name" ] || fail "--from-source needs a checkout: clone ${releases%/releases} and run its install.sh"
	have go || fail "--from-source needs Go: https://go.dev/dl"
	echo "Building; the first time takes some minutes."
	CGO_ENABLED=1 go build -C "$checkout" -trimpath -o "$work/$name" "./cmd/$name" || fail "the build failed; it needs Go and a C compiler"
	cp "$checkout/install.sh" "$work/install.sh"
}

# The new binary is tried in the folder where it will live, then takes its place by one rename.
# A running server keeps its old file.
place_files() {
	{ mkdir -p "$dir" && pending=$(mktemp -d "$dir/.$name.XXXXXX"); } || fail "cannot write to $dir; choose another --dir"
	{ cp "$work/$name" "$pending" && chmod 755 "$pending/$name"; } || fail "cannot copy the binary to $dir"
	installed=$("$pending/$name" --version </dev/null) || fail "the new binary does not run on this machine"
	[ -z "$version" ] || [ "$installed" = "$name $version" ] || fail "asked for version $version, but $base holds $installed"
	if [ -f "$work/install.sh" ]; then
		{ cp "$work/install.sh" "$pending" && chmod 755 "$pending/install.sh" && mv -f "$pending/install.sh" "$dir/$name-install.sh"; } ||
			fail "cannot write $dir/$name-install.sh"
	fi
	mv -f "$pending/$name" "$dir/$name" || fail "cannot replace $dir/$name"
	printf 'Installed %s in %s\n' "$installed" "$dir"
}

clean_up() { rm -rf ${work:+"$work"} ${pending:+"$pending"}; }

main() {
	parse_options "$@"
	choose_dir
	work='' pending=''
	trap clean_up EXIT
	trap 'exit 1' HUP INT TERM
	work=$(mktemp -d) || fail "cannot make a temporary folder; set TMPDIR to a writable one"
	if [ -n "$from_source" ]; then build_checkout; else fetch_release; fi
	place_files
	clean_up
	"$dir/$name" install -y --dir "$dir" ${skip_config:+--skip-config} ${no_modify_path:+--no-modify-path} ${refresh:+--refresh} </dev/null ||
		fail "the binary is in place, but setting it up failed; mend the cause above, then run: $dir/$name install"
}

main "$@"
}
