package fetch

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"

	"github.com/assay-dev/assay/internal/web/address"
)

// A Network resolves names and opens connections.
type Network struct {
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, to netip.AddrPort) (net.Conn, error)
}

// System is the machine's own network.
func System() Network {
	return Network{
		Resolve: func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		},
		Dial: func(ctx context.Context, to netip.AddrPort) (net.Conn, error) {
			return (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, "tcp", to.String())
		},
	}
}

var errPrivate = errors.New("private address")

// connect is the one way out, for redirects too. It dials the very address that it has checked, so a name cannot change its answer in between.
func (n Network) connect(ctx context.Context, hostPort string, allowPrivate bool) (net.Conn, error) {
	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	var ips []netip.Addr
	if ip, notIP := netip.ParseAddr(host); notIP == nil {
		ips = []netip.Addr{ip}
	} else if ips, err = n.Resolve(ctx, host); err != nil {
		return nil, err
	}
	if !allowPrivate && slices.ContainsFunc(ips, func(ip netip.Addr) bool { return !address.IsPublic(ip) }) {
		return nil, errPrivate
	}
	err = errors.New("the name has no address")
	for _, ip := range ips {
		var to netip.AddrPort
		if to, err = netip.ParseAddrPort(net.JoinHostPort(ip.Unmap().String(), port)); err != nil {
			break
		}
		var conn net.Conn
		if conn, err = n.Dial(ctx, to); err == nil {
			return conn, nil
		}
	}
	return nil, err
}
