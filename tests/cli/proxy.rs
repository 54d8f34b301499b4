//! A bad network on the loopback interface: a seeded UDP proxy between a team and its server.

use std::cell::RefCell;
use std::collections::HashMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tokio::net::UdpSocket;
use tokio::sync::oneshot;
use tokio::task::{LocalSet, spawn_local};

use crate::stadium::Ports;

/// What befalls every datagram, each way.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    /// The chances that it is lost, and that it comes twice.
    pub loss: f64,
    pub copies: f64,
    /// It is late by `delay` and a uniform share of `jitter`, which reorders datagrams.
    pub delay: Duration,
    pub jitter: Duration,
}

/// A datagram on its way. Clients are counted from 0, as they appear.
#[derive(Clone)]
pub struct Passage {
    pub client: usize,
    pub to_server: bool,
    pub text: String,
}

/// What a test does to one datagram, before the faults do.
pub enum Fate {
    Pass,
    Lose,
    /// It gets no further, and its sender gets this instead.
    Answer(&'static str),
}

pub struct Proxy {
    pub ports: Ports,
    stalled_until: Arc<Mutex<Instant>>,
    passages: mpsc::Receiver<Passage>,
    _stop: oneshot::Sender<()>,
}

impl Proxy {
    pub fn start(
        server: Ports,
        faults: Faults,
        meddle: impl FnMut(&Passage) -> Fate + Send + 'static,
    ) -> Self {
        let [players, coaches] = [(); 2].map(|()| bind());
        let port = |socket: &std::net::UdpSocket| socket.local_addr().unwrap().port();
        let ports = Ports { players: port(&players), coaches: port(&coaches), ..server };
        let stalled_until = Arc::new(Mutex::new(Instant::now()));
        let ((log, passages), (_stop, stopped)) = (mpsc::channel(), oneshot::channel());
        let stall = Arc::clone(&stalled_until);
        std::thread::spawn(move || {
            let network = Rc::new(Network {
                faults,
                meddle: RefCell::new(Box::new(meddle)),
                stall,
                log,
                fronts: RefCell::default(),
                clients: RefCell::default(),
            });
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            LocalSet::new().block_on(&runtime.unwrap(), async {
                network.open_front(server.players, players);
                network.open_front(server.coaches, coaches);
                _ = stopped.await;
            });
        });
        Self { ports, stalled_until, passages, _stop }
    }

    /// Holds every datagram back for so long, and then lets them all through.
    pub fn stall(&self, time: Duration) {
        *self.stalled_until.lock().unwrap() = Instant::now() + time;
    }

    /// Skips the datagrams that have come to the proxy until one holds this text.
    #[track_caller]
    pub fn expect(&self, text: &str) -> Passage {
        self.await_passage(text, |it| it.text.contains(text))
    }

    /// Skips datagrams until a player runs, and tells which client that is.
    #[track_caller]
    pub fn await_dash(&self) -> usize {
        self.await_passage("a dash", |it| it.text.starts_with("(dash ")).client
    }

    #[track_caller]
    pub fn await_passage(&self, what: &str, mut wanted: impl FnMut(&Passage) -> bool) -> Passage {
        let deadline = Instant::now() + crate::live::PATIENCE;
        loop {
            let left = deadline.checked_duration_since(Instant::now()).expect(what);
            let passage = self.passages.recv_timeout(left).expect(what);
            if wanted(&passage) {
                return passage;
            }
        }
    }

    /// The datagrams that have come to the proxy and have not been looked at.
    pub fn passages(&self) -> Vec<Passage> {
        self.passages.try_iter().collect()
    }
}

type Meddler = Box<dyn FnMut(&Passage) -> Fate>;

struct Network {
    faults: Faults,
    meddle: RefCell<Meddler>,
    stall: Arc<Mutex<Instant>>,
    log: mpsc::Sender<Passage>,
    /// The clients see one socket for each of the server's ports, as rcssserver opens one for each.
    fronts: RefCell<HashMap<u16, Rc<UdpSocket>>>,
    clients: RefCell<HashMap<SocketAddr, Rc<Client>>>,
}

struct Client {
    index: usize,
    /// What the server sees of it.
    socket: Rc<UdpSocket>,
    dice: RefCell<Pcg32>,
}

/// Where a datagram leaves the proxy, and where it goes.
type Way = (Rc<UdpSocket>, SocketAddr);

fn bind() -> std::net::UdpSocket {
    let socket = std::net::UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

/// Hands each datagram of the socket, with its sender, to `relay`.
fn listen(socket: std::net::UdpSocket, relay: impl Fn(&[u8], Way) + 'static) -> Rc<UdpSocket> {
    let socket = Rc::new(UdpSocket::from_std(socket).unwrap());
    let own = Rc::clone(&socket);
    spawn_local(async move {
        let mut buffer = [0; 8192];
        while let Ok((length, sender)) = own.recv_from(&mut buffer).await {
            relay(&buffer[..length], (Rc::clone(&own), sender));
        }
    });
    socket
}

impl Network {
    fn open_front(self: &Rc<Self>, port: u16, socket: std::net::UdpSocket) -> Rc<UdpSocket> {
        let network = Rc::clone(self);
        let front = listen(socket, move |datagram, back| {
            let client = network.client(back.1);
            let onward = (Rc::clone(&client.socket), (Ipv4Addr::LOCALHOST, port).into());
            network.relay(&client, true, datagram, [onward, back]);
        });
        self.fronts.borrow_mut().insert(port, Rc::clone(&front));
        front
    }

    fn client(self: &Rc<Self>, address: SocketAddr) -> Rc<Client> {
        let (network, mut clients) = (Rc::clone(self), self.clients.borrow_mut());
        let index = clients.len();
        let client = clients.entry(address).or_insert_with(|| {
            let socket = listen(bind(), move |datagram, back| {
                let known = network.fronts.borrow().get(&back.1.port()).cloned();
                let front = known.unwrap_or_else(|| network.open_front(back.1.port(), bind()));
                network.relay(&network.client(address), false, datagram, [(front, address), back]);
            });
            Rc::new(Client { index, socket, dice: Pcg32::seed_from_u64(index as u64).into() })
        });
        Rc::clone(client)
    }

    fn relay(&self, client: &Client, to_server: bool, datagram: &[u8], [onward, back]: [Way; 2]) {
        let text = String::from_utf8_lossy(datagram).trim_end_matches('\0').to_owned();
        let passage = Passage { client: client.index, to_server, text };
        let fate = self.meddle.borrow_mut()(&passage);
        _ = self.log.send(passage);
        let (way, datagram) = match fate {
            Fate::Pass => (onward, datagram.to_vec()),
            Fate::Lose => return,
            Fate::Answer(text) => (back, format!("{text}\0").into_bytes()),
        };
        let (Faults { loss, copies, delay, jitter }, mut dice) =
            (self.faults, client.dice.borrow_mut());
        let count =
            if dice.random_bool(loss) { 0 } else { 1 + usize::from(dice.random_bool(copies)) };
        for _ in 0..count {
            let start = Instant::now().max(*self.stall.lock().unwrap());
            let due = start + delay + jitter.mul_f64(dice.random());
            let ((socket, to), datagram) = (way.clone(), datagram.clone());
            // Without a delay the order must be kept, which timers do not promise.
            if due <= Instant::now() && socket.try_send_to(&datagram, to).is_ok() {
                continue;
            }
            spawn_local(async move {
                tokio::time::sleep_until(due.into()).await;
                socket.send_to(&datagram, to).await
            });
        }
    }
}
