# "--with static" keeps LD_PRELOAD from running code before the fence is up. It
# needs a static inih, which not every distribution has.
%bcond_with static

Name:           sheepfold
Version:        0.1.0
Release:        1%{?dist}
Summary:        Run a command that can write only to its workspace
License:        MIT
Source0:        %{name}-%{version}.tar.gz
ExclusiveArch:  x86_64 aarch64

BuildRequires:  gcc
BuildRequires:  gettext
BuildRequires:  make
BuildRequires:  pkgconfig(inih)
BuildRequires:  pkgconfig(libseccomp)
%if %{with static}
BuildRequires:  glibc-static
%endif

%description
sheepfold confines a command with Landlock, seccomp and namespaces. The command
can change its workspace and the caches granted to it and nothing else. It needs
no setuid bit and no bubblewrap, and works where user namespaces are blocked.

%prep
%setup -q

%build
%configure %{!?with_static:--disable-static-pie}
%make_build

%install
%make_install
%find_lang %{name}

%files -f %{name}.lang
%license COPYING
%{_bindir}/sheepfold
%{_bindir}/sheepfold-sh
%{_libexecdir}/sheepfold/
%{_datadir}/sheepfold/
%{_datadir}/bash-completion/
%{_datadir}/fish/
%{_datadir}/zsh/
%{_mandir}/man1/sheepfold*.1*
%{_mandir}/man5/sheepfold.conf.5*
%{_prefix}/lib/tmpfiles.d/sheepfold.conf

%changelog
* Sat Jan 02 2027 The sheepfold authors <maintainers@users.noreply.project.example> - 0.1.0-1
- First release.
